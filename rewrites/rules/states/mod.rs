//! Rules that run only with `--state`, on what the state of a root module holds.

pub(super) mod state_obstacles;
pub(super) mod state_steps;
#[cfg(test)]
mod testing;
pub(super) mod upgraded_meaning;
