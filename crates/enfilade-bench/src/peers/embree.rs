//! Embree 3 on one thread: sphere points in one geometry, or instances of shared scenes.

#![allow(unsafe_code, reason = "Embree is a C library, and this module is the only caller")]

use std::ffi::{c_char, c_void};
use std::ptr;

use enfilade::glam::Affine3A;

use super::Peer;
use crate::agreement::Sight;
use crate::recording::{Bodies, Place, Segment};

/// A device, a scene or a geometry.
type Handle = *mut c_void;

const TRIANGLES: u32 = 0;
const SPHERE_POINTS: u32 = 50;
const INSTANCE: u32 = 121;
const INDEX_BUFFER: u32 = 0;
const VERTEX_BUFFER: u32 = 1;
const UINT3: u32 = 0x5003;
const FLOAT3: u32 = 0x9003;
const FLOAT4: u32 = 0x9004;
const FLOAT3X4_COLUMN_MAJOR: u32 = 0x9234;
const LOW_QUALITY: u32 = 0;
const MEDIUM_QUALITY: u32 = 1;
const HIGH_QUALITY: u32 = 2;
const DYNAMIC_SCENE: u32 = 1;
const NO_ID: u32 = u32::MAX;
/// Rays a call, when they go as a stream.
const STREAM: usize = 256;

/// `RTCIntersectContext`, for incoherent rays and one level of instances.
#[repr(C)]
struct Context {
    flags: u32,
    filter: *const c_void,
    instance: u32,
    min_width: f32,
}

/// `RTCRayHit`.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct RayHit {
    from: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask: u32,
    id_and_flags: [u32; 2],
    normal_and_uv: [f32; 5],
    primitive: u32,
    geometry: u32,
    instance: u32,
}

#[link(name = "embree3")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcReleaseDevice(device: Handle);
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcSetSceneFlags(scene: Handle, flags: u32);
    fn rtcSetSceneBuildQuality(scene: Handle, quality: u32);
    fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    fn rtcCommitScene(scene: Handle);
    fn rtcReleaseScene(scene: Handle);
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> Handle;
    fn rtcUpdateGeometryBuffer(geometry: Handle, kind: u32, slot: u32);
    fn rtcSetGeometryInstancedScene(geometry: Handle, scene: Handle);
    fn rtcSetGeometryTransform(geometry: Handle, time_step: u32, format: u32, transform: *const f32);
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcReleaseGeometry(geometry: Handle);
    fn rtcIntersect1(scene: Handle, context: *mut Context, ray: *mut RayHit);
    fn rtcIntersect1M(scene: Handle, context: *mut Context, rays: *mut RayHit, count: u32, stride: usize);
}

/// The scene keeps these alive.
enum Geometries {
    Spheres { geometry: Handle, points: *mut [[f32; 4]] },
    Instances(Vec<Handle>),
}

struct Embree<const STREAMS: bool> {
    device: Handle,
    scene: Handle,
    geometries: Geometries,
}

pub fn start<const MEDIUM: bool, const STREAMS: bool>(bodies: &Bodies, _: &[Place]) -> Box<dyn Peer> {
    // SAFETY: each handle is used only while the device or a scene holds it, and each format is its items' own.
    unsafe {
        let device = rtcNewDevice(c"threads=1".as_ptr());
        assert!(!device.is_null(), "Embree does not run on this processor");
        let scene = rtcNewScene(device);
        rtcSetSceneFlags(scene, if MEDIUM { 0 } else { DYNAMIC_SCENE });
        rtcSetSceneBuildQuality(scene, if MEDIUM { MEDIUM_QUALITY } else { LOW_QUALITY });
        let add = |scene, kind| {
            let geometry = rtcNewGeometry(device, kind);
            rtcAttachGeometry(scene, geometry);
            rtcReleaseGeometry(geometry);
            geometry
        };
        let geometries = match bodies {
            Bodies { radii, instances, .. } if instances.is_empty() => {
                let geometry = add(scene, SPHERE_POINTS);
                let points: Vec<_> = radii.iter().map(|&radius| [0.0, 0.0, 0.0, radius]).collect();
                Geometries::Spheres { geometry, points: fill(geometry, VERTEX_BUFFER, FLOAT4, &points) }
            }
            Bodies { meshes, instances, .. } => {
                let models = meshes.iter().map(|mesh| {
                    let model = rtcNewScene(device);
                    rtcSetSceneBuildQuality(model, HIGH_QUALITY);
                    let geometry = add(model, TRIANGLES);
                    fill(geometry, VERTEX_BUFFER, FLOAT3, &mesh.vertices);
                    fill(geometry, INDEX_BUFFER, UINT3, &mesh.triangles);
                    rtcCommitGeometry(geometry);
                    rtcCommitScene(model);
                    model
                });
                let models: Vec<_> = models.collect();
                let handles: Vec<_> = instances.iter().map(|_| add(scene, INSTANCE)).collect();
                for (&handle, instance) in handles.iter().zip(instances) {
                    rtcSetGeometryInstancedScene(handle, models[instance.mesh]);
                }
                models.into_iter().for_each(|model| rtcReleaseScene(model));
                Geometries::Instances(handles)
            }
        };
        Box::new(Embree::<STREAMS> { device, scene, geometries })
    }
}

/// Gives a geometry a buffer that holds a copy of `items`.
///
/// # Safety
/// The geometry must be alive, and `format` must describe a `T`.
unsafe fn fill<T: Copy>(geometry: Handle, kind: u32, format: u32, items: &[T]) -> *mut [T] {
    // SAFETY: the new buffer has room for every item.
    unsafe {
        let buffer = rtcSetNewGeometryBuffer(geometry, kind, 0, format, size_of::<T>(), items.len()).cast::<T>();
        assert!(!buffer.is_null(), "Embree refused a buffer");
        buffer.copy_from_nonoverlapping(items.as_ptr(), items.len());
        ptr::slice_from_raw_parts_mut(buffer, items.len())
    }
}

impl<const STREAMS: bool> Embree<STREAMS> {
    fn update(&mut self, places: &[Place]) {
        // SAFETY: the scene keeps the geometries and the points alive, and nothing else is using them.
        unsafe {
            match self.geometries {
                Geometries::Spheres { geometry, points } => {
                    for (point, place) in (*points).iter_mut().zip(places) {
                        place.position.write_to_slice(point);
                    }
                    rtcUpdateGeometryBuffer(geometry, VERTEX_BUFFER, 0);
                    rtcCommitGeometry(geometry);
                }
                Geometries::Instances(ref instances) => {
                    for (&instance, place) in instances.iter().zip(places) {
                        let columns =
                            Affine3A::from_rotation_translation(place.rotation, place.position).to_cols_array();
                        rtcSetGeometryTransform(instance, 0, FLOAT3X4_COLUMN_MAJOR, columns.as_ptr());
                        rtcCommitGeometry(instance);
                    }
                }
            }
            rtcCommitScene(self.scene);
            assert_eq!(rtcGetDeviceError(self.device), 0, "Embree reported an error");
        }
    }
}

impl<const STREAMS: bool> Peer for Embree<STREAMS> {
    fn tick(&mut self, places: &[Place], segments: &[Segment], struck: &mut [Option<u32>]) {
        self.update(places);
        let mut context = Context { flags: 0, filter: ptr::null(), instance: NO_ID, min_width: 0.0 };
        let blank = RayHit { mask: u32::MAX, geometry: NO_ID, instance: NO_ID, ..RayHit::default() };
        let mut rays = [blank; STREAM];
        for (segments, struck) in segments.chunks(STREAM).zip(struck.chunks_mut(STREAM)) {
            let rays = &mut rays[..segments.len()];
            for (ray, &Segment { from, direction, length }) in rays.iter_mut().zip(segments) {
                *ray = RayHit { from: from.into(), direction: direction.into(), far: length, ..blank };
            }
            // SAFETY: the scene is committed, and the rays are laid out and aligned as Embree's own are.
            unsafe {
                if STREAMS {
                    rtcIntersect1M(self.scene, &mut context, rays.as_mut_ptr(), rays.len() as u32, size_of::<RayHit>());
                } else {
                    rays.iter_mut().for_each(|ray| rtcIntersect1(self.scene, &mut context, ray));
                }
            }
            for (ray, struck) in rays.iter().zip(struck) {
                let body = if ray.instance == NO_ID { ray.primitive } else { ray.instance };
                *struck = (ray.geometry != NO_ID).then_some(body);
            }
        }
    }

    fn sight(&self) -> Sight {
        Sight::Hollow
    }
}

impl<const STREAMS: bool> Drop for Embree<STREAMS> {
    fn drop(&mut self) {
        // SAFETY: these are the references that `start` took, and nothing uses them again.
        unsafe {
            rtcReleaseScene(self.scene);
            rtcReleaseDevice(self.device);
        }
    }
}
