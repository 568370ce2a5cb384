//! Every sentence that the editor and the commands both say.

pub mod csv;
pub mod explain;
pub mod groups;
pub mod hide_and_seek;
pub mod measures;
pub mod mission;
pub mod playtest;
pub mod sentence;
pub mod words;
