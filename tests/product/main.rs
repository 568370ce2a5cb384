//! The program as its users meet it: the commands, and the editor driven by pointer and keyboard.

mod driver;
mod levels;
mod stock;
mod tuning;
