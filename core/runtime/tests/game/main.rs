//! The runtime as a game uses it: loading, saving, capturing, drawing, and whatever a game may throw at it.

#![allow(clippy::unwrap_used)]

mod abuse;
mod bodies;
mod captures;
mod crowds;
mod drawing;
mod envelope;
mod hunts;
mod json;
mod lamps;
mod layouts;
#[cfg(feature = "link")]
mod link;
mod notices;
mod outlines;
mod query_limit;
mod ray_limit;
mod reloads;
mod saves;
mod spaces;
mod storeys;
#[cfg(feature = "watch")]
mod watching;
mod yard;
