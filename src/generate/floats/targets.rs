//! Which contexts inputs are drawn for.

use crate::float::{Context, Format, Round};
use crate::generate::Draw;
use crate::generate::numbers::nearest;

/// A choice of contexts. Their roundings do not count.
#[derive(Clone, Debug)]
pub enum Targets {
    /// Precisions up to this many bits, mostly common ones and those at limb boundaries; and these formats. Not empty.
    UpTo(u32, &'static [Format]),
    /// Only these, each as likely as any other. Not empty.
    Only(Vec<Context>),
}

fn is_bounded(context: &Context) -> bool {
    context.format().is_some()
}

impl Targets {
    pub(super) fn has_format(&self) -> bool {
        match self {
            Self::UpTo(..) => true,
            Self::Only(targets) => targets.iter().any(is_bounded),
        }
    }

    pub(super) fn any(&self, draw: &mut Draw) -> Context {
        let &Self::UpTo(most, _) = self else { return self.matching(draw, |_| true) };
        let precision = match draw.bits(1, 200) {
            1..=25 => return self.format(draw),
            26..=40 => draw.bits(1, 3),
            41..=85 => draw.pick(&[24, 53, 53, 64, 113, 128, 256]),
            86..=160 => 64 * draw.pick(&[1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6]) + 2 - draw.bits(0, 26),
            161..=180 => draw.bits(4, 64),
            181..=196 => draw.bits(4, 400),
            197..=199 => draw.bits(400, 1100),
            _ => draw.bits(1, most),
        };
        nearest(if precision <= most { precision } else { draw.bits(1, most) })
    }

    pub(super) fn format(&self, draw: &mut Draw) -> Context {
        self.matching(draw, is_bounded)
    }

    /// The context whose precision is nearest to `precision`.
    pub(super) fn nearest(&self, precision: u32) -> Context {
        match self {
            Self::UpTo(most, _) => nearest(precision.clamp(1, *most)),
            Self::Only(targets) => {
                *targets.iter().min_by_key(|context| context.precision().abs_diff(precision)).expect("not empty")
            }
        }
    }

    fn matching(&self, draw: &mut Draw, wanted: fn(&Context) -> bool) -> Context {
        loop {
            let context = match self {
                Self::UpTo(_, formats) => Context::ieee(draw.pick(formats), Round::NearestEven),
                Self::Only(targets) => draw.pick(targets),
            };
            if wanted(&context) {
                return context;
            }
        }
    }
}
