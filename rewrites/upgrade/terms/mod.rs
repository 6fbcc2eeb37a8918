//! Fills a recipe's templates with the user's code, and decides its conditions.

mod fold;
mod functions;

pub(super) use self::fold::Bindings;
pub(super) use crate::recipes::terms::{Form, Term};
