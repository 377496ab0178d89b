//! Which contexts inputs are drawn for.

use lastbit::Format;

use super::Draw;
use crate::Target;

/// Lengths in limbs past which the engine changes its method or its tables. There it adds 40 guard bits.
const SWITCHES: [u32; 8] = [8, 24, 32, 40, 80, 200, 400, 544];

/// 1, 2 and 3 bits, every precision from 24 below to 2 above each limb boundary up to 384, where the engine's
/// guard bits spill into another limb, and both sides of each later switch.
pub fn boundary_precisions() -> Vec<u32> {
    let limbs = (1..=6).flat_map(|limbs| 64 * limbs - 24..=64 * limbs + 2);
    let switches = SWITCHES.into_iter().flat_map(|limbs| [64 * limbs - 40, 64 * limbs - 39]);
    (1..=3).chain(limbs).chain(switches).collect()
}

/// A choice of contexts.
#[derive(Clone, Debug)]
pub enum Targets {
    /// The IEEE formats, and precisions up to this many bits: mostly common ones and those at limb boundaries.
    UpTo(u32),
    /// Only these, each as likely as any other. Not empty.
    Only(Vec<Target>),
}

impl Targets {
    pub(super) fn has_format(&self) -> bool {
        match self {
            Self::UpTo(_) => true,
            Self::Only(targets) => targets.iter().any(|target| target.is_bounded()),
        }
    }

    pub(super) fn any(&self, draw: &mut Draw) -> Target {
        let &Self::UpTo(most) = self else { return self.matching(draw, |_| true) };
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
        Target::Unbounded(if precision <= most { precision } else { draw.bits(1, most) })
    }

    pub(super) fn format(&self, draw: &mut Draw) -> Target {
        self.matching(draw, Target::is_bounded)
    }

    /// The context whose precision is nearest to `precision`.
    pub(super) fn nearest(&self, precision: u32) -> Target {
        match self {
            Self::UpTo(most) => Target::Unbounded(precision.clamp(1, *most)),
            Self::Only(targets) => {
                *targets.iter().min_by_key(|target| target.precision().abs_diff(precision)).expect("not empty")
            }
        }
    }

    fn matching(&self, draw: &mut Draw, wanted: fn(Target) -> bool) -> Target {
        loop {
            let target = match self {
                Self::UpTo(_) => Target::Ieee(draw.pick(&Format::VERSION_1)),
                Self::Only(targets) => draw.pick(targets),
            };
            if wanted(target) {
                return target;
            }
        }
    }
}
