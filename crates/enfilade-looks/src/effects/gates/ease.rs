//! The curves that gates and warps move by.

use std::f32::consts::PI;

pub fn lin(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases in and out.
pub fn smooth(from: f32, to: f32, share: f32) -> f32 {
    lin(from, to, (1.0 - (PI * share).cos()) / 2.0)
}

/// The area under [`smooth`], from 0 to `share`.
pub fn smooth_area(from: f32, to: f32, share: f32) -> f32 {
    from * share + (to - from) * (share - (PI * share).sin() / PI) / 2.0
}

/// Eases in.
pub fn square(from: f32, to: f32, share: f32) -> f32 {
    lin(from, to, share * share)
}
