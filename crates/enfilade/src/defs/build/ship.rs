//! Works out a ship type from its checked definition.

use std::collections::BTreeSet;

use glam::DVec3;
use rustc_hash::FxBuildHasher;

use super::fitting::Fitter;
use super::flatten::Flattened;
use crate::base::{Bounds, Checker, Pose, ShipTypeId, WeaponId, limits, math};
use crate::defs::catalog::Catalog;
use crate::defs::models::{HullShape, MIRROR, Model, ModelDef, Part, PartClass, PartDef, ShapeDef, mark_moving};
use crate::defs::ships::{GunGroup, Mount, MountDef, ShipDef, ShipType, Station};
use crate::defs::turrets::TurretDef;

/// Half the length of a light fighter.
const DEFAULT_RADIUS: f64 = 5.5;

impl ShipType {
    /// `def` has passed its own check. Faults that only show once the parts are put together go to `check`.
    pub(crate) fn new(key: &str, def: ShipDef, catalog: &Catalog, check: &mut Checker) -> Option<Self> {
        let mut fitter = fit(&def, None, catalog, check);
        let has_shape = |parts: &[Part]| parts.iter().any(|part| !part.geometry.bounds.is_empty());
        let hull_parts = fitter.model.drafts.iter().take_while(|draft| draft.path.starts_with("model")).count();
        let has_model_shape = has_shape(&fitter.model.parts[..hull_parts]);
        let mut is_sphere = !has_model_shape;
        let sphere = def.radius.unwrap_or(DEFAULT_RADIUS);
        if is_sphere && check.faults.is_empty() && fitter.model.parts.iter().any(|part| part.armour > 0.0) {
            // Components are hit by their faces, so the sphere that they stand on needs faces too.
            is_sphere = false;
            fitter = fit(&def, Some(sphere), catalog, check);
        }
        let Fitter { model, mut mounts, turrets, mut warnings, .. } = fitter;
        let most = format!("{} parts and {} triangles", limits::PARTS, limits::TRIANGLES);
        check.require(
            "model",
            !model.is_over_limit(),
            format_args!("may have at most {most}, mounted models included"),
        );
        check.require("", mounts.len() <= limits::MOUNTS, format_args!("may carry at most {} weapons", limits::MOUNTS));
        if !check.faults.is_empty() {
            return None;
        }

        let mut parts = model.parts;
        armour_the_hull(&mut parts, def.armour);
        mark_moving(&mut parts);
        find_aim_points(&mut parts);
        let carriers = mounts.iter().filter(|mount| mount.station == Station::Fixed).filter_map(|mount| mount.part);
        carriers.for_each(|part| parts[usize::from(part)].has_fixed_guns = true);
        let shape = HullShape::new(&parts);
        let (radius, bounds) = if is_sphere {
            (sphere, Bounds::of([DVec3::ZERO]).widened(sphere))
        } else {
            let placed = parts.iter().flat_map(|part| part.geometry.vertices().map(|at| part.rest.to_outer(at)));
            (shape.radius.max(def.radius.unwrap_or(0.0)), Bounds::of(placed))
        };
        if has_model_shape && def.radius.is_some_and(|given| radius > given * 1.05) {
            warnings.fault("radius", format_args!("is too small to hold the model, so {radius:.1} is used"));
        }
        check.between("model", radius, 1e-6, limits::SIZE);
        let marks = mounts.iter().flat_map(|mount| &catalog[mount.weapon].def.not_simulated);
        let marks: indexmap::IndexSet<_, FxBuildHasher> = def.not_simulated.iter().chain(marks).collect();
        Some(Self {
            not_simulated: marks.into_iter().cloned().collect(),
            id: ShipTypeId::of(key),
            key: key.to_owned(),
            mass: def.mass.unwrap_or(radius * radius * radius / 10.0),
            components: (0..parts.len() as u16).filter(|&part| parts[usize::from(part)].armour > 0.0).collect(),
            vital: parts
                .iter()
                .filter(|part| part.class == PartClass::Hull && !part.damaged)
                .map(|part| part.assembly)
                .filter(|&holder| parts[usize::from(holder)].armour > 0.0)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            tracked: (0..parts.len() as u16).filter(|&part| !parts[usize::from(part)].tracks.is_empty()).collect(),
            groups: group_guns(&mut mounts),
            warnings: warnings.faults,
            def,
            radius,
            bounds,
            is_sphere,
            parts,
            mounts,
            turrets,
            shape,
        })
    }
}

fn fit<'a>(def: &ShipDef, sphere: Option<f64>, catalog: &'a Catalog, check: &mut Checker) -> Fitter<'a> {
    let mut hull: ModelDef = def.model.clone().unwrap_or_default();
    hull.parts.extend(sphere.map(|radius| PartDef {
        name: "hull".to_owned(),
        class: PartClass::Hull,
        shapes: vec![ShapeDef { sides: Some(32), ..ShapeDef::ellipsoid([radius * 2.0; 3]) }],
        ..PartDef::default()
    }));
    let mut model = Flattened::default();
    let mut models = vec![model.add_hull(&Model::new(hull), catalog)];
    for (index, turret) in def.turrets.iter().enumerate() {
        let path = format!("turrets.{index}");
        for turret in [Some(turret.clone()), turret.mirror.then(|| mirrored(turret))].into_iter().flatten() {
            models.push(check.within(&path, |check| model.add_turret(&turret, &path, catalog, check)));
        }
    }

    let mut fitter = Fitter { catalog, model, mounts: Vec::new(), turrets: Vec::new(), warnings: Checker::default() };
    let mut place = |fitter: &mut Fitter, key, mounts: &[MountDef], station| {
        check.each(key, mounts, |mount, check| {
            let pose = Pose { position: mount.at, rotation: math::facing(mount.facing, DVec3::Y) };
            let (part, pose) = fitter.model.place(mount.on.as_deref(), pose, check);
            fitter.mount(WeaponId::of(&mount.weapon), part, pose, station);
        });
    };
    place(&mut fitter, "guns", &def.guns, Station::Fixed);
    if !fitter.model.is_over_limit() {
        models.into_iter().for_each(|model| fitter.fit_model(model));
    }
    for turret in fitter.turrets.iter_mut().filter(|turret| turret.def.turn_rate.is_none()) {
        turret.def.rot = turret.def.rot.or(def.body_rot());
        turret.turn_rate = turret.def.radians_a_second();
    }
    place(&mut fitter, "racks", &def.racks, Station::Rack);
    fitter
}

fn mirrored(turret: &TurretDef) -> TurretDef {
    TurretDef {
        at: turret.at * MIRROR,
        up: turret.up * MIRROR,
        facing: turret.facing.map(|facing| facing * MIRROR),
        yaw: turret.yaw.map(|[low, high]| [-high, -low]),
        arc: turret.arc.map(|rows| std::array::from_fn(|row| rows[(32 - row) % 32])),
        ..turret.clone()
    }
}

/// Gives a ship with components a hull that can be destroyed, if its model does not.
fn armour_the_hull(parts: &mut [Part], armour: f64) {
    let is_armoured: Vec<_> = parts.iter().map(|part| parts[usize::from(part.assembly)].armour > 0.0).collect();
    if !is_armoured.contains(&true) {
        return;
    }
    let has_hull = parts.iter().any(|part| part.class == PartClass::Hull);
    let wanted = if has_hull { PartClass::Hull } else { PartClass::Plain };
    let is_bare_hull = |index: &usize| {
        let part = &parts[*index];
        let in_turret = parts[usize::from(part.assembly)].class == PartClass::Turret;
        part.class == wanted && !is_armoured[*index] && !part.damaged && !in_turret
    };
    let bare: Vec<_> = (0..parts.len()).filter(is_bare_hull).collect();
    let solid = bare.iter().find(|&&index| !parts[index].geometry.bounds.is_empty());
    let Some(&holder) = solid.or(bare.first()) else { return };
    let joined: Vec<_> = bare.iter().map(|&index| parts[index].assembly).collect();
    parts.iter_mut().filter(|part| joined.contains(&part.assembly)).for_each(|part| part.assembly = holder as u16);
    (parts[holder].class, parts[holder].armour) = (PartClass::Hull, armour);
}

/// Pairs each gun with the nearest mirror image of its type, closest pair first. Those left over stand alone.
fn group_guns(mounts: &mut [Mount]) -> Vec<GunGroup> {
    let guns: Vec<_> = (0..mounts.len()).filter(|&index| mounts[index].station.obeys_trigger()).collect();
    let mut pairs: Vec<_> = (guns.iter().enumerate())
        .flat_map(|(rank, &a)| guns[rank + 1..].iter().map(move |&b| (a, b)))
        .filter(|&(a, b)| mounts[a].weapon == mounts[b].weapon)
        .map(|(a, b)| ((mounts[a].rest.position * MIRROR).distance(mounts[b].rest.position), a, b))
        .collect();
    // The sort is stable, so a tie goes to the earlier gun.
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut groups = Vec::new();
    for (a, b) in pairs.into_iter().map(|(_, a, b)| (a, b)).chain(guns.iter().map(|&gun| (gun, gun))) {
        if mounts[a].group.is_some() || mounts[b].group.is_some() {
            continue;
        }
        let (left, right) = if mounts[b].rest.position.x < mounts[a].rest.position.x { (b, a) } else { (a, b) };
        mounts[right].leads = left == right;
        mounts[left].group = Some(groups.len() as u16);
        mounts[right].group = mounts[left].group;
        groups.push(GunGroup { leader: left as u16, partner: (left != right).then_some(right as u16) });
    }
    groups
}

/// A part that only turns about its pivot is aimed at on its axis, if its middle is near enough to that.
fn find_aim_points(parts: &mut [Part]) {
    for index in 0..parts.len() {
        let is_carried = parts[index].parent.is_some_and(|parent| parts[usize::from(parent)].moves);
        let part = &mut parts[index];
        let (centre, size) = (part.geometry.bounds.centre(), part.geometry.bounds.size());
        let still = match part.joint.map(|joint| (joint.yaw_axis, joint.pitch_axis)) {
            Some((Some(axis), None) | (None, Some(axis))) => axis * centre.dot(axis),
            Some((Some(_), Some(_))) => DVec3::ZERO,
            _ => centre,
        };
        let is_animated = is_carried || part.tracks.iter().any(|(_, track)| !track.keys.is_empty());
        let is_near = still.distance(centre) <= size.min_element() / 4.0;
        part.aim_point = (!is_animated && is_near).then(|| part.rest.to_outer(still));
        part.core = (size.element_sum() - size.max_element()) / 4.0;
    }
}
