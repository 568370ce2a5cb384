//! The program as its users meet it: the commands, and the editor driven by pointer and keyboard.

mod commands;
mod driver;
mod levels;
mod files;
mod program;
mod stock;
mod tuning;
