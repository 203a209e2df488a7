// A banded planet, traced as a sphere at unit distance so that its edge is sharp and true at any size.

import bevy_render::view::View;

@group(0) @binding(0) var<uniform> view: View;

// How far its air shows past its edge, as a share of its radius.
const AIR: f32 = 0.07;

struct Ray {
    @builtin(position) clip: vec4<f32>,
    @location(0) way: vec3<f32>,
    @location(1) @interpolate(flat) sphere: vec4<f32>,
    @location(2) @interpolate(flat) sun: vec3<f32>,
    @location(3) @interpolate(flat) colour: vec3<f32>,
    @location(4) @interpolate(flat) pole: vec3<f32>,
}

@vertex
fn globe(
    @builtin(vertex_index) index: u32,
    @location(0) sphere: vec4<f32>,
    @location(1) sun: vec3<f32>,
    @location(2) colour: vec3<f32>,
) -> Ray {
    let reach = sphere.w * (1.0 + AIR);
    let corner = (vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0) * reach * inverseSqrt(1.0 - reach * reach);
    let right = normalize(cross(sphere.xyz, select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(sphere.y) > 0.9)));
    let up = cross(right, sphere.xyz);
    let way = sphere.xyz + right * corner.x + up * corner.y;
    let pole = up * 0.9 - right * 0.38 - sphere.xyz * 0.2;
    return Ray(view.clip_from_view * view.view_from_world * vec4(way, 0.0), way, sphere, sun, colour, pole);
}

// Eddies within eddies: each pass bends space by a finer wave.
fn stir(start: vec3<f32>) -> vec3<f32> {
    var at = start;
    var rate = 5.0;
    for (var turn = 0; turn < 7; turn++) {
        at += sin(at.yzx * rate + rate) * cos(at.zxy * rate * 0.83) * (0.2 / rate);
        rate *= 1.7;
    }
    return at;
}

@fragment
fn gas_giant(in: Ray) -> @location(0) vec4<f32> {
    let way = normalize(in.way);
    // In radii, from the middle to where the ray passes nearest.
    let aside = (way * dot(way, in.sphere.xyz) - in.sphere.xyz) / in.sphere.w;
    let height = length(aside);
    let facing = sqrt(max(1.0 - height * height, 0.0));
    let normal = normalize(aside - way * facing);
    let cover = saturate((1.0 - height) / fwidth(height) + 0.5);

    let latitude = dot(mix(normal, stir(normal), 0.6), in.pole);
    let bands = dot(sin(latitude * vec4(7.0, 17.0, 43.0, 101.0) + 1.0), vec4(0.17, 0.12, 0.08, 0.05)) + 0.5;
    let ground = mix(in.colour * in.colour * 1.4, mix(in.colour, vec3(0.62, 0.56, 0.46), 0.6), bands * bands);

    let noon = dot(normal, in.sun);
    let day = smoothstep(-0.08, 0.9, noon);
    let edge = select(pow(1.0 - facing, 3.0), pow(saturate(1.0 - (height - 1.0) / AIR), 9.0), height > 1.0);
    let air = in.colour * edge * (0.02 + 1.3 * smoothstep(-0.3, 0.8, noon));
    return vec4(ground * (0.008 + 0.62 * day) * cover + air, cover);
}
