//! Every sentence that the editor and the commands both say.

pub mod csv;
pub mod explain;
pub mod groups;
pub mod measures;
pub mod sentence;
pub mod words;
