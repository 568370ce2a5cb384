//! Runs Lookout's guards in Godot 4.
