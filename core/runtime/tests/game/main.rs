//! The runtime as a game uses it: loading, saving, capturing, drawing, and whatever a game may throw at it.

#![allow(clippy::unwrap_used)]

mod abuse;
mod captures;
mod crowds;
mod drawing;
mod envelope;
mod json;
#[cfg(feature = "link")]
mod link;
mod outlines;
mod ray_limit;
mod saves;
mod spaces;
#[cfg(feature = "watch")]
mod watching;
mod yard;
