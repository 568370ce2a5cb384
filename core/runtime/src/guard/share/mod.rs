//! What guards tell each other. A message is sent in one step and lands in the next.

mod receive;
mod send;
