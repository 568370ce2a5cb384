//! The program as its users meet it: the commands, and the editor driven by pointer and keyboard.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod accessibility;
mod analysis;
mod checks;
mod checks_pane;
mod commands;
mod curves;
mod driver;
mod explain;
mod files;
mod frozen;
mod graphs;
mod layers;
mod levels;
mod listen;
mod live;
mod mac;
mod outliner;
mod own_files;
mod problems;
mod program;
mod reference;
mod route;
mod stock;
mod studio;
mod timeline;
mod tuning;
mod typing;
mod variants;
mod why;
mod workbench;
mod workspaces;
mod writing;
