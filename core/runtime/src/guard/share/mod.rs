//! What guards tell each other. A message is sent in one step and lands in the next.

mod check_in;
mod receive;
mod send;
