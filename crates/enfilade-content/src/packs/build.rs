//! Decodes every type, and adds each to the catalog after whatever it names.

use std::collections::BTreeSet;
use std::sync::Arc;

use enfilade::{Catalog, Error, ModelDef, Named, ShipDef, ShipTypeId, WeaponDef, WeaponId};
use enfilade_looks::Styles;
use indexmap::IndexMap;

use super::budget::Budget;
use super::weapon_parts::ArmourKinds;
use super::{Content, Library, Own, Section, Types, ship_parts, warnings};
use crate::document::{Node, Reader};
use crate::models::Importer;
use crate::problems::suggest;
use crate::{Problems, limits};

/// A decoded type that waits for others of its section.
struct Waiting<T> {
    table: Reader,
    def: T,
    /// The paths at which it names them.
    needs: Vec<String>,
}

/// A type's entry is taken while it is being added, and `None` from then on.
type Queue<'a, T> = IndexMap<&'a str, Option<Waiting<T>>>;
type Add<T> = fn(&mut Catalog, &str, T, &mut Reader) -> enfilade::Result<()>;

struct Builder<'a> {
    types: &'a Types,
    problems: &'a mut Problems,
    catalog: Catalog,
    styles: Styles,
    importer: Importer<'a>,
    budget: Budget,
    unknown_materials: BTreeSet<String>,
}

impl Library {
    /// The content holds only the types that were sound.
    pub fn build(&mut self) -> Content {
        let types = &self.types;
        let (weapons, models) = (types.keys(Section::Weapons).collect(), types.keys(Section::Models).collect());
        let importer = Importer::new(&self.disk, weapons, models);
        let (catalog, styles) = (Catalog::new(), Styles::default());
        let (budget, unknown_materials) = Default::default();
        let mut builder =
            Builder { types, problems: &mut self.problems, catalog, styles, importer, budget, unknown_materials };
        builder.add_styles();
        builder.add_weapons();
        builder.add_models();
        builder.add_ships();

        let Builder { catalog, mut styles, importer, problems, .. } = builder;
        for (marker, (_, material)) in &importer.meshes {
            styles.add_material(marker, *material).expect("a glTF material's figures are clamped as they are read");
        }
        let own = |section| types.keys(section).filter(move |key| types.is_users(section, key));
        let weapons = own(Section::Weapons).map(WeaponId::of).collect();
        Content {
            own: Arc::new(Own { weapons, ships: own(Section::Ships).map(ShipTypeId::of).collect() }),
            catalog: Arc::new(catalog),
            looks: Arc::new(styles),
            warnings: problems.clone(),
            files: self.files.iter().cloned().chain(importer.files()).collect(),
            meshes: Arc::new(importer.meshes),
            disk: self.disk.unnoted(),
        }
    }
}

impl<'a> Builder<'a> {
    /// Visits each type of a section, with its table and its lineage.
    fn each(&mut self, section: Section, mut visit: impl FnMut(&mut Self, &'a str, Reader, &[&'a str])) {
        let types = self.types;
        for key in types.keys(section) {
            if self.is_over() {
                return;
            }
            match types.resolve(section, key) {
                Ok((mut table, lineage)) => {
                    self.budget.read(&mut table);
                    if self.budget.is_spent() { self.report(table) } else { visit(self, key, table, &lineage) }
                }
                Err(problem) => {
                    self.budget.refuse(1);
                    self.problems.push(problem);
                }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.problems.is_full() || self.budget.is_spent()
    }

    fn report(&mut self, mut table: Reader) {
        self.budget.refuse(table.errors());
        table.report(self.problems);
    }

    fn finish(&mut self, mut table: Reader, added: Option<enfilade::Result<()>>, parts: &[String]) {
        if let Some(Err(error)) = added {
            self.refused(&mut table, error, parts);
        }
        self.report(table);
    }

    fn refused(&self, table: &mut Reader, error: Error, parts: &[String]) {
        table.refused("", error, |fault| match fault.unknown {
            Some(Named::Weapon) => self.types.keys(Section::Weapons).collect(),
            Some(Named::Model) => self.types.keys(Section::Models).collect(),
            Some(Named::Ship) => self.types.keys(Section::Ships).collect(),
            Some(Named::Part) | None => parts.iter().map(String::as_str).collect(),
        });
    }

    fn add_styles(&mut self) {
        self.each(Section::Materials, |builder, key, mut table, _| {
            let added = table.decode("", &["extends"]).map(|def| builder.styles.add_material(key, def));
            builder.finish(table, added, &[]);
        });
        self.each(Section::Looks, |builder, key, mut table, _| {
            let added = table.decode("", &["extends"]).map(|def| builder.styles.add_look(key, def));
            builder.finish(table, added, &[]);
        });
    }

    fn add_weapons(&mut self) {
        let mut queue = Queue::new();
        self.each(Section::Weapons, |builder, key, mut table, lineage| {
            builder.choose_look(key, &mut table, lineage);
            let Some(def) = table.decode::<WeaponDef>("", &["extends", "look"]) else {
                return builder.report(table);
            };
            let needs = ["mix.weapon", "split.weapon"].map(str::to_owned).into();
            queue.insert(key, Some(Waiting { table, def, needs }));
        });
        // A submunition is released and not fired, so it need not give a rate.
        let splits: Vec<_> = queue.values().flatten().filter_map(|parent| parent.def.split.clone()).collect();
        for split in splits {
            if let Some(Some(child)) = queue.get_mut(split.weapon.as_str())
                && !child.table.node.has("fire_rate")
            {
                child.def.fire_rate = 1.0;
            }
        }
        self.add_all(queue, |catalog, key, def, table| {
            let id = catalog.add_weapon(key, def)?;
            if !table.has_errors() {
                warnings::of_weapon(&catalog[id], table);
            }
            Ok(())
        });
    }

    fn choose_look(&mut self, key: &str, table: &mut Reader, lineage: &[&str]) {
        let has_look = |key: &str| self.types.has(Section::Looks, key);
        let named: Option<String> = table.decode("look", &[]);
        if named.as_ref().is_some_and(|look| !has_look(look)) {
            table.unknown("look", "look", self.types.keys(Section::Looks));
        }
        // A look of its own key outranks a `look` that it only inherits.
        let named = named.as_deref().filter(|_| !has_look(key) || self.types.gives(Section::Weapons, key, "look"));
        if let Some(look) = named.or_else(|| lineage.iter().copied().find(|key| has_look(key))) {
            self.styles.choose_look(WeaponId::of(key), look);
        }
    }

    fn add_models(&mut self) {
        let mut queue = Queue::new();
        self.each(Section::Models, |builder, key, mut table, _| {
            let Some(def) = builder.read_model(&mut table, "") else { return builder.report(table) };
            let mut needs = Vec::new();
            for (index, part) in def.parts.iter().enumerate() {
                let mounting = part.attachments.iter().enumerate().filter(|(_, attachment)| attachment.model.is_some());
                needs.extend(mounting.map(|(place, _)| format!("parts.{index}.attachments.{place}.model")));
            }
            queue.insert(key, Some(Waiting { table, def, needs }));
        });
        self.add_all(queue, |catalog, key, def, _| catalog.add_model(key, def));
    }

    fn read_model(&mut self, table: &mut Reader, path: &str) -> Option<ModelDef> {
        let model = self.importer.read(table, path)?;
        self.budget.shape(&model, table);
        if self.budget.is_spent() {
            return None;
        }
        for (index, part) in model.parts.iter().enumerate() {
            for (place, shape) in part.shapes.iter().enumerate() {
                let name = &shape.material;
                if name.is_empty()
                    || self.unknown_materials.len() == limits::PROBLEMS
                    || self.types.has(Section::Materials, name)
                    || self.importer.meshes.contains_key(name)
                    || !self.unknown_materials.insert(name.clone())
                {
                    continue;
                }
                let cause = format!("names an unknown material, \"{name}\", so it is painted as `hull`");
                let problem = table.problem(&format!("{path}.parts.{index}.shapes.{place}.material"), cause);
                table.push(problem.cured_by(suggest(name, self.types.keys(Section::Materials))).harmless());
            }
        }
        Some(model)
    }

    fn add_all<T>(&mut self, mut queue: Queue<T>, add: Add<T>) {
        for index in 0..queue.len() {
            self.add_after_needs(&mut queue, index, &mut Vec::new(), add);
        }
    }

    /// `chain` holds those that are waiting for this one.
    fn add_after_needs<T>(&mut self, queue: &mut Queue<T>, index: usize, chain: &mut Vec<usize>, add: Add<T>) {
        let Some(Waiting { mut table, def, needs }) = queue[index].take() else { return };
        if self.is_over() {
            return table.report(self.problems);
        }
        chain.push(index);
        for path in needs {
            match table.get(&path).and_then(Node::text).and_then(|name| queue.get_index_of(name)) {
                Some(other) if chain.contains(&other) => table.error(&path, "leads back to the type that it is in"),
                Some(_) if chain.len() > limits::DEPTH => {
                    table.error(&path, format_args!("is in a chain of more than {} types", limits::DEPTH));
                }
                Some(other) => self.add_after_needs(queue, other, chain, add),
                None => {}
            }
        }
        chain.pop();
        let added = queue.get_index(index).map(|(key, _)| add(&mut self.catalog, key, def, &mut table));
        let parts = part_names(table.get("parts"));
        self.finish(table, added, &parts);
    }

    fn add_ships(&mut self) {
        let armour_kinds = ArmourKinds::of(&self.catalog);
        self.each(Section::Ships, |builder, key, mut table, _| {
            let def = table.decode::<ShipDef>("", &["extends", "model"]);
            let model = builder.read_model(&mut table, "model");
            let lost_its_model = model.is_none() && table.has_errors();
            let def =
                def.map(|def| ShipDef { model, ..def }).map(|def| if lost_its_model { unmounted(def) } else { def });
            let added = def.map(|def| builder.catalog.add_ship(key, def));
            let is_users = builder.types.is_users(Section::Ships, key) && !table.has_errors();
            if let Some(&Ok(id)) = added.as_ref().filter(|_| is_users) {
                let kind = &builder.catalog[id];
                builder.budget.fit(kind, &mut table);
                warnings::of_ship(kind, &builder.catalog, &mut table);
                armour_kinds.check(kind, &mut table);
                let gives =
                    |field: &str| builder.types.versions(Section::Ships, key).last().is_some_and(|it| it.has(field));
                ship_parts::of_ship(kind, &builder.catalog, &gives, &mut table);
                if builder.budget.allows_survey(kind) {
                    warnings::of_turrets(kind, &mut table);
                }
            }
            let parts = part_names(table.get("model.parts"));
            builder.finish(table, added.map(|added| added.map(drop)), &parts);
        });
    }
}

fn part_names(parts: Option<&Node>) -> Vec<String> {
    parts.iter().flat_map(|parts| parts.items()).filter_map(Node::name).map(str::to_owned).collect()
}

/// Without its model's parts a ship can still be checked, so long as nothing stands on them.
fn unmounted(mut ship: ShipDef) -> ShipDef {
    ship.guns.iter_mut().chain(&mut ship.racks).for_each(|mount| mount.on = None);
    ship.turrets.iter_mut().for_each(|turret| turret.on = None);
    ship
}
