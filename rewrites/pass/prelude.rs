//! What nearly every pass needs.

pub(crate) use crate::analysis::{Demand, Dialect, Era, Kinds, Traits, Uses, Value};
pub(crate) use crate::legacy::OldType;
pub(crate) use crate::model::{Address, Reference};
pub(crate) use crate::pass::Applies::{AnyDialect, CannotWait, OldMeaning};
pub(crate) use crate::pass::{Applies, Context, Fix, Notice, Pass, Report, Scope};
pub(crate) use crate::syntax::views::*;
pub(crate) use crate::syntax::{Code, Edit, Kind, Node, Op, Precedence, Span, code, strings};
pub(crate) use crate::{Assumption, Target};
