// A standard material, less what lies behind a plane, with a glowing edge. `Cut::tag` packs the plane.

import bevy_pbr::render::mesh_functions::{get_tag, get_world_from_local};
import bevy_render::maths::PI;

@if(PREPASS_PIPELINE && PREPASS_FRAGMENT)
import bevy_pbr::prepass::io::{VertexOutput, FragmentOutput};
@elif(PREPASS_PIPELINE)
import bevy_pbr::prepass::io::VertexOutput;
@else
import bevy_pbr::render::{
    forward_io::{VertexOutput, FragmentOutput},
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT,
};

@group(constants::MATERIAL_BIND_GROUP) @binding(100) var<uniform> colour_and_reach: vec4<f32>;

fn from_origin(in: VertexOutput) -> vec3<f32> {
    return in.world_position.xyz - get_world_from_local(in.instance_index)[3].xyz;
}

// Metres above the plane.
fn height_of(in: VertexOutput) -> f32 {
    let tag = get_tag(in.instance_index);
    let bearing = f32(tag >> 22u) * PI / 512.0;
    let tilt = f32((tag >> 12u) & 1023u) * PI / 1022.0;
    let normal = vec3(cos(bearing) * sin(tilt), cos(tilt), sin(bearing) * sin(tilt));
    return dot(from_origin(in), normal) + (f32(tag & 4095u) / 2047.0 - 1.0) * colour_and_reach.w;
}

@if(PREPASS_PIPELINE && PREPASS_FRAGMENT)
@fragment
fn fragment(in: VertexOutput) -> FragmentOutput {
    if height_of(in) < 0.0 {
        discard;
    }
    var out: FragmentOutput;
    @if(UNCLIPPED_DEPTH_ORTHO_EMULATION)
    out.frag_depth = in.unclipped_depth;
    @if(NORMAL_PREPASS)
    out.normal = vec4(in.world_normal * 0.5 + 0.5, 1.0);
    return out;
}

@elif(PREPASS_PIPELINE)
@fragment
fn fragment(in: VertexOutput) {
    if height_of(in) < 0.0 {
        discard;
    }
}

@else
@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var surface = pbr_input_from_standard_material(in, is_front);
    let height = height_of(in);
    if height < 0.0 {
        discard;
    }
    let material = surface.material;
    surface.material.base_color = alpha_discard(material.flags, material.alpha_cutoff, material.base_color);
    let width = 0.08 * sqrt(colour_and_reach.w);
    var glow = 14.0 * exp(-height / width) + 0.5 * exp(-height / (6.0 * width));
    var lit = apply_pbr_lighting(surface);
    let is_inside = dot(in.world_normal, surface.V) < -0.2;
    if is_inside && (material.flags & STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT) == 0u {
        // Decks and frames, lit from the cut.
        let ribs = 0.6 + 0.4 * sin(height / width * 1.5);
        glow += (0.1 + 2.5 * exp(-height / (10.0 * width))) * ribs * ribs;
        lit = vec4(lit.rgb * 0.1, lit.a);
    }
    var out: FragmentOutput;
    out.color = main_pass_post_lighting_processing(surface, lit + vec4(colour_and_reach.rgb * glow, 0.0));
    return out;
}
