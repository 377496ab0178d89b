//! Intervals as users call them, and seeded properties: results hold every sampled point, and no ulp is to spare.

mod api;
mod binary32;
mod forward;
mod operators;
mod reverse;
mod sampling;
mod sets;
mod text;
