//! Rewrites the state of a format 1 save as format 2. It works on plain values, and so knows nothing of the engine.

use std::collections::BTreeMap;

use rmpv::Value;

/// `None` if it is not as format 1 has it.
pub(super) fn migrate(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let mut state = rmpv::decode::read_value(&mut bytes).ok()?;
    let mut columns = take(&mut state, "ships")?;
    let drivers = into_list(take(&mut take(&mut state, "drivers")?, "slots")?)?;
    let nanoseconds = u128::from(state["tick"].as_u64()?) * 1_000_000_000;
    let now = nanoseconds.checked_div(state["rules"]["tick_rate"].as_u64()?.into())?.try_into().ok()?;
    let ships = ships(&mut columns, drivers, now)?;
    set(&mut state, "ships", ships)?;
    set(&mut state, "free_slots", take(&mut columns, "free")?)?;
    set(&mut state, "census", take(&mut columns, "census")?)?;
    set(&mut state, "disturbed", Value::Array(Vec::new()))?;
    let shots = shots(&take(&mut state, "shots")?)?;
    set(&mut state, "shots", shots)?;
    set(field(&mut state, "gates")?, "landmarks", map([("poses", Value::Array(Vec::new()))]))?;
    rename(&mut state, "outbox", "events")?;
    for line in list(&mut state, "script")? {
        let [time, ship, command] = <[Value; 3]>::try_from(line.as_array()?.clone()).ok()?;
        *line = Value::Array(vec![time, map([("ship", Value::Array(vec![ship, command]))])]);
    }
    let mut migrated = Vec::new();
    rmpv::encode::write_value(&mut migrated, &state).ok().map(|()| migrated)
}

/// They were four columns, and a shorter one of drivers.
fn ships(columns: &mut Value, drivers: Vec<Value>, now: u64) -> Option<Value> {
    let mut column = |name| Some(into_list(take(columns, name)?)?.into_iter());
    let (mut hulls, mut arms, mut pilots) = (column("hulls")?, column("arms")?, column("pilots")?);
    let mut drivers = drivers.into_iter();
    let ship = |mut body: Value| {
        let (mut hull, mut arms, mut pilot) = (hulls.next()?, arms.next()?, pilots.next()?);
        rename(&mut body, "on_loan", "has_authority")?;
        rename(&mut hull, "grudge", "threat")?;
        for gun in list(&mut arms, "guns")? {
            // Only a gun with a sustained beam has one.
            rename(field(gun, "burn")?, "dice", "rng");
            set(gun, "held_since", Value::Nil)?;
        }
        for turret in list(&mut arms, "turrets")? {
            rename(turret, "mark", "aim_target")?;
            let goal = turret["swing"]["to"].clone();
            let plan = [
                ("target", Value::Nil),
                ("goal", goal),
                ("made", 0.into()),
                ("lasts", 0.into()),
                ("motor", "Unstarted".into()),
            ];
            set(turret, "plan", map(plan))?;
            set(turret, "next_run", 0.into())?;
        }
        for aim in list(&mut hull, "aims")? {
            let to = aim["to"].clone();
            set(aim, "onward", to)?;
            set(aim, "times", Value::Array(vec![0.into(); 3]))?;
        }
        // The next step finds the rate and the limit.
        let level = take(&mut arms, "charge")?;
        set(
            &mut arms,
            "charge",
            map([("level", level.clone()), ("since", 0.into()), ("rate", 0.0.into()), ("full", level)]),
        )?;
        set(&mut arms, "is_held", false.into())?;
        set(field(&mut arms, "lock")?, "tracked_to", now.into())?;
        // A fighting pilot's thoughts were kept here, and start afresh.
        let progress = field(field(&mut pilot, "stack")?, "progress")?;
        if progress.is_map() {
            *progress = "Started".into();
        }
        let drive = drivers.next().unwrap_or(Value::Nil);
        Some(map([("body", body), ("hull", hull), ("arms", arms), ("pilot", pilot), ("drive", drive)]))
    };
    column("bodies")?.map(ship).collect::<Option<_>>().map(Value::Array)
}

/// They were in blocks of 16, in 11 lanes for each reach of fuse. The last of the 11 held the wide ones.
fn shots(store: &Value) -> Option<Value> {
    const FUSES: [f64; 12] = [0.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 96.0, 128.0, 192.0, 256.0];
    let notes: BTreeMap<_, _> = store["notes"].as_map()?.iter().map(|(id, note)| (id.as_u64(), note)).collect();
    let mut shots = Vec::new();
    for (place, lane) in store["lanes"].as_array()?.iter().enumerate() {
        let (tier, is_wide) = (place / 11, place % 11 == 10);
        let fuse = if is_wide && tier == 1 { f64::MAX } else { *FUSES.get(tier)? };
        for (index, detail) in lane["details"].as_array()?.iter().enumerate() {
            let column = |name: &str, axis: usize| lane["blocks"][index / 16][name][axis][index % 16].as_i64();
            let base =
                |axis: usize| Some(detail["base_high"][axis].as_i64()? << 32 | column("base", axis)? & 0xFFFF_FFFF);
            let vector = |[x, y, z]: [Option<i64>; 3]| Some(Value::Array(vec![x?.into(), y?.into(), z?.into()]));
            let mut note = notes.get(&detail["id"].as_u64()).map_or(Value::Nil, |&note| note.clone());
            set(&mut note, "candidate_parts", Value::Array(Vec::new()));
            let mut shot = detail.clone();
            set(
                &mut shot,
                "source",
                store["sources"]["entries"][detail["source"].as_u64()? as usize]["source"].clone(),
            )?;
            set(&mut shot, "base", vector([0, 1, 2].map(base))?)?;
            set(&mut shot, "velocity", vector([0, 1, 2].map(|axis| column("velocity", axis)))?)?;
            set(&mut shot, "last_step", (lane["endings"][index].as_u64()? >> 1).into())?;
            set(&mut shot, "fuse", fuse.into())?;
            set(&mut shot, "is_wide", is_wide.into())?;
            set(&mut shot, "note", note)?;
            shots.push(shot);
        }
    }
    Some(Value::Array(shots))
}

fn map<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.map(|(name, value)| (name.into(), value)).into())
}

fn fields(record: &mut Value) -> Option<&mut Vec<(Value, Value)>> {
    if let Value::Map(fields) = record { Some(fields) } else { None }
}

fn field<'a>(record: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    fields(record)?.iter_mut().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value)
}

fn list<'a>(record: &'a mut Value, name: &str) -> Option<&'a mut Vec<Value>> {
    if let Value::Array(items) = field(record, name)? { Some(items) } else { None }
}

fn into_list(value: Value) -> Option<Vec<Value>> {
    value.try_into().ok()
}

fn take(record: &mut Value, name: &str) -> Option<Value> {
    fields(record)?.extract_if(.., |(key, _)| key.as_str() == Some(name)).next().map(|(_, value)| value)
}

fn set(record: &mut Value, name: &str, value: Value) -> Option<()> {
    take(record, name);
    fields(record).map(|fields| fields.push((name.into(), value)))
}

fn rename(record: &mut Value, old: &str, new: &str) -> Option<()> {
    take(record, old).and_then(|value| set(record, new, value))
}
