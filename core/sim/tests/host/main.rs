//! The 2D host, through its public API.

mod analysis;
mod captures;
mod checks;
mod comparison;
mod crowds;
mod footprint;
mod gaps;
mod heap;
mod heights;
mod light_and_sound;
mod missions;
mod objects;
mod paths;
mod patrols;
mod problems;
mod recording;
mod runs;
mod scripts;
mod sense_tracer;
mod sight;
mod sight_areas;
mod squads;
mod support;
mod takes;
mod timeline;
