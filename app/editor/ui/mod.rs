//! The pieces that panes are built from. They know nothing of the session.

pub mod background;
pub mod fonts;
pub mod form;
pub mod level_view;
pub mod object_style;
pub mod plot;
pub mod screen_reader;
pub mod search_list;
pub mod theme;
pub mod time_axis;
pub mod typing;
pub mod widgets;
