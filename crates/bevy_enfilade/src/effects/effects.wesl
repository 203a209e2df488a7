// Positions are relative to the camera, so only the view's rotation is used.

import bevy_render::view::View;
import constants::{COLUMNS, ROWS};

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var atlas_sampler: sampler;
@group(0) @binding(3) var tunnel_texture: texture_2d<f32>;
@group(0) @binding(4) var tunnel_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

fn project(position: vec3<f32>, w: f32) -> vec4<f32> {
    return view.clip_from_view * vec4((view.view_from_world * vec4(position, 0.0)).xyz, w);
}

fn corner_of(index: u32) -> vec2<f32> {
    return vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

fn unit_or(way: vec3<f32>, otherwise: vec3<f32>) -> vec3<f32> {
    let square = dot(way, way);
    return select(otherwise, way * inverseSqrt(square), square > 1e-20);
}

// The same steps as `Quad::corner` in enfilade-looks.
@vertex
fn quad(
    @builtin(vertex_index) index: u32,
    @location(0) centre_and_half_width: vec4<f32>,
    @location(1) along_and_gain: vec4<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) across_and_sprite: vec4<i32>,
) -> Corner {
    let corner = corner_of(index);
    let centre = centre_and_half_width.xyz;
    let half_width = centre_and_half_width.w;
    var along = along_and_gain.xyz;
    var across = unit_or(vec3<f32>(across_and_sprite.xyz), vec3(0.0));
    if all(across_and_sprite.xyz == vec3(0)) {
        let sight = unit_or(centre, vec3(0.0, 0.0, -1.0));
        across = unit_or(cross(sight, along), view.world_from_view[0].xyz);
        let up = cross(across, sight);
        along += up * max(half_width - dot(along, up), 0.0);
    }
    let sprite = u32(across_and_sprite.w & 255);
    let cell = vec2(f32(sprite % COLUMNS), f32(sprite / COLUMNS));
    return Corner(
        project(centre + across * half_width * corner.x + along * corner.y, 1.0),
        (cell + 0.5 + vec2(0.5, -0.5) * corner) / vec2(f32(COLUMNS), f32(ROWS)),
        vec4(colour.rgb * along_and_gain.w, colour.a),
    );
}

@vertex
fn triangle(@location(0) position: vec3<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Corner {
    return Corner(project(position, 1.0), uv, colour);
}

@fragment
fn textured(in: Corner) -> @location(0) vec4<f32> {
    // Multisampling shades points just outside a triangle, where a fading colour has gone below zero.
    return textureSample(atlas, atlas_sampler, in.uv) * clamp(in.colour, vec4(0.0), vec4(vec3(1e4), 1.0));
}

struct Wall {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec4<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) highlight_and_gain: vec4<f32>,
}

@vertex
fn tunnel(
    @location(0) position_and_gain: vec4<f32>,
    @location(1) uv: vec4<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) highlight: vec3<f32>,
) -> Wall {
    return Wall(project(position_and_gain.xyz, 1.0), uv, colour, vec4(highlight, position_and_gain.w));
}

// The same steps as `TunnelVertex::shade` in enfilade-looks.
@fragment
fn swirl(in: Wall) -> @location(0) vec4<f32> {
    let first = textureSample(tunnel_texture, tunnel_sampler, in.uv.xy);
    let second = textureSample(tunnel_texture, tunnel_sampler, in.uv.zw);
    let colour = saturate(in.colour);
    let cloud = first.r * second.r * 4.0;
    let vein = first.g * second.b + second.g * first.b;
    let body = colour.rgb * colour.rgb + saturate(in.highlight_and_gain.rgb);
    let white = max(body.r, max(body.g, body.b)) * vein * vein * 4.0;
    return vec4((body * (0.02 + cloud * cloud * cloud * 0.3 + vein * 4.0) + white) * in.highlight_and_gain.w, colour.a);
}

// Pixels. A smaller dot would twinkle as it crossed them, so it keeps this size and dims instead.
const LEAST_RADIUS: f32 = 1.6;

@vertex
fn point(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec4<f32>,
    @location(1) colour_and_radius: vec4<f32>,
) -> Corner {
    let corner = corner_of(index);
    let wanted = colour_and_radius.w * view.viewport.w / 1080.0;
    let radius = max(wanted, LEAST_RADIUS);
    let middle = project(position.xyz, position.w);
    let clip = middle + vec4(corner * radius * 2.0 / view.viewport.zw * middle.w, 0.0, 0.0);
    return Corner(clip, corner, vec4(colour_and_radius.rgb * (wanted * wanted) / (radius * radius), 0.0));
}

@fragment
fn soft_dot(in: Corner) -> @location(0) vec4<f32> {
    let fall = max(1.0 - dot(in.uv, in.uv), 0.0);
    return in.colour * fall * fall * fall;
}
