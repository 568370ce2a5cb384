//! What holds for every guard, whatever its preset.

mod causes;
mod chance;
mod curves;
mod errands;
mod focus;
mod frames;
mod graphs;
mod groups;
mod layers;
mod machines;
mod noises;
mod parts;
mod patrols;
mod pinned_runs;
mod relays;
mod removal;
mod traces;
mod variables;
mod vertical;
mod voices;
mod zones;
