//! What holds for every guard, whatever its preset.

mod curves;
mod frames;
mod graphs;
mod groups;
mod layers;
mod machines;
mod parts;
mod pinned_runs;
mod relays;
mod removal;
mod vertical;
