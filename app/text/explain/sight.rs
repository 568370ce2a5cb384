//! The gates of the senses that a look checks: sight, the close sense and proximity.

use lookout_runtime::{BodyPoint, Cone, Ray, Sense, SightGates, def::PresetDef};
use lookout_schema::Path;
use lookout_sim::{ObstacleKind, Sighting};

use super::{Case, Gate, Verdict, degrees, filters, metres, tenths};
use crate::text::words;

pub(super) fn verdicts(case: Case, look: &Sighting) -> Vec<Verdict> {
    let Some(def) = case.mind().and_then(|mind| mind.preset()).map(|preset| preset.def()) else {
        return Vec::new();
    };
    let sensed = |sense| look.gates.sensed.contains(&sense);
    let concealed = look.gates.concealed.as_ref().map(|concealment| filters::concealed(case, concealment));
    if let Some(gate) = concealed.filter(|_| look.gates.sensed.is_empty()) {
        return vec![Verdict::new("Sight", false, vec![gate])];
    }
    let disguise = look.gates.seen_through.iter().map(|failure| filters::seen_through(case, failure));
    let sight = Verdict::new("Sight", sensed(Sense::Sight), disguise.chain(sight(case, look, def)).collect());
    let mut verdicts =
        vec![sight.about(if look.gates.due { "its look" } else { "if it looked" }, case, look.tick)];

    let distance = look.gates.distance;
    let circle = |sense: Sense, setting: &str| {
        let range = case.mind().map(|mind| mind.circle(&sense)).filter(|range| *range > 0.0)?;
        Some(reach(case, distance <= range, distance, range, setting))
    };
    if let Some(range) = circle(Sense::Close, "close.range") {
        let mut rays = look.gates.rays.clone();
        rays.iter_mut().for_each(|ray| ray.clear = ray.clear_close_by);
        let clear = rays.iter().any(|ray| ray.clear == Some(true));
        let mut gates = vec![range];
        gates.extend((!rays.is_empty()).then(|| lines(case, look, rays.iter(), clear)));
        gates.extend(
            (!sensed(Sense::Close)).then(|| case.gate(false, "it makes nothing of them", "sight.graph")),
        );
        verdicts.push(Verdict::new("Close sense", sensed(Sense::Close), gates));
    }
    if let Some(range) = circle(Sense::Proximity, "proximity.range") {
        let felt = sensed(Sense::Proximity);
        let text =
            if felt { "it remembers them" } else { "it feels only a target that it already remembers" };
        verdicts.push(Verdict::new("Proximity", felt, vec![range, case.gate(felt, text, "")]));
    }
    if def.memory.always_aware {
        let aware = sensed(Sense::AlwaysAware);
        let text = if aware { "they are" } else { "they are not" };
        let gate = case.gate(aware, format!("{text} registered for combat"), "memory.always_aware");
        verdicts.push(Verdict::new("Always aware", aware, vec![gate]));
    }
    verdicts
}

fn reach(case: Case, open: bool, distance: f32, range: f32, setting: &str) -> Gate {
    let text = if open { "in range" } else { "out of range" };
    let text = format!("{text} ({} of {})", tenths(distance), metres(range));
    case.gate(open, text, setting).against(distance, range, metres)
}

fn sight(case: Case, look: &Sighting, def: &PresetDef) -> Vec<Gate> {
    let gates = &look.gates;
    let Some(cone) = gates.cone else { return vec![case.gate(false, "it is blind", "sight.enabled")] };
    let mut list = Vec::from(in_cone(case, gates, cone, def));
    let shown = gates.shown.is_some_and(|shown| shown > 0.0);
    let within = gates.rays.iter().filter(|ray| ray.within_limits);
    list.push(match gates.shown {
        None if !gates.due => case.gate(false, "it has not looked at them yet", "meter.interval"),
        None => case.gate(false, "the game gave no answer, so it goes on believing what it did", ""),
        Some(share) if gates.rays.is_empty() => {
            case.gate(shown, format!("{:.0}% of them shows, by the game's own test", share * 100.0), "")
        }
        _ if within.clone().next().is_none() => tilt(case, gates, def),
        _ => lines(case, look, within, shown),
    });
    if gates.multiplier != 1.0 {
        let text = format!("its sight of them is multiplied by {}", words::number(gates.multiplier));
        list.push(case.gate(gates.multiplier > 0.0, text, ""));
    }
    list.push(worth(case, gates, def));
    list
}

fn in_cone(case: Case, gates: &SightGates, cone: Cone, def: &PresetDef) -> [Gate; 2] {
    let (distance, half_angle) = (gates.distance, cone.half_angle_at(gates.distance));
    let keeps = gates.confirmed && def.sight.keep_range > def.sight.range;
    let setting = if keeps { "sight.keep_range" } else { "sight.range" };
    let mut range = reach(case, cone.contains(distance, 0.0), distance, cone.range, setting);

    let inside = cone.contains(distance, gates.angle);
    let name = gates.zone.as_ref().map_or("the cone".to_owned(), |zone| format!("the zone \"{zone}\""));
    let (side, off, limit) =
        (if inside { "in" } else { "outside" }, degrees(gates.angle), degrees(half_angle));
    let angle = case.gate(inside, format!("{side} {name} ({off} of {limit})"), "sight.half_angle");
    let mut angle = angle.against(gates.angle, half_angle, degrees);
    if let Some(zone) = &gates.zone {
        let setting = |key| case.setting_of(case.guard, Path::dotted("sight.zones").key(zone).key(key));
        (range.setting, angle.setting) = (setting("range"), setting("half_angle"));
    }
    [range, angle]
}

fn tilt(case: Case, gates: &SightGates, def: &PresetDef) -> Gate {
    if gates.rays.iter().all(|ray| ray.to[2] > gates.eye[2]) {
        case.gate(false, format!("above its upward limit of {}", degrees(def.sight.up)), "sight.up")
    } else {
        case.gate(false, format!("below its downward limit of {}", degrees(def.sight.down)), "sight.down")
    }
}

/// Which body points show, and what hides the rest.
fn lines<'a>(case: Case, look: &Sighting, rays: impl Iterator<Item = &'a Ray> + Clone, open: bool) -> Gate {
    let with = |clear| rays.clone().filter(move |ray| ray.clear == Some(clear));
    let mut blockers: Vec<String> = with(false).map(|ray| blocker(case, look, ray)).collect();
    blockers.sort();
    blockers.dedup();
    let hides = format!(
        "{} {} {}",
        blockers.join(" and "),
        if blockers.len() > 1 { "hide" } else { "hides" },
        parts(with(false))
    );
    let text = match (open, look.gates.rays.len(), look.gates.seen_before) {
        (true, ..) if blockers.is_empty() => format!("it has a clear line to {}", parts(with(true))),
        (true, ..) => format!("it has a clear line to {} ({hides})", parts(with(true))),
        _ if blockers.is_empty() => "the game gave no answer".to_owned(),
        (false, 1, false) => format!("{hides}, which a first sighting needs"),
        (false, 1, true) => format!("{hides}, the only point that counts"),
        _ => hides,
    };
    case.gate(
        open,
        text,
        if look.gates.seen_before { "sight.later_sightings" } else { "sight.first_sighting" },
    )
}

fn blocker(case: Case, look: &Sighting, ray: &Ray) -> String {
    if let Some(piece) = look.piece_in_the_way(ray) {
        let height = piece.height.map(words::number);
        return match (piece.name.trim(), height) {
            ("", None) => "a wall".to_owned(),
            ("", Some(height)) => format!("the {height} m wall"),
            (name, None) => format!("\"{name}\""),
            (name, Some(height)) => format!("\"{name}\" ({height} m high)"),
        };
    }
    let Some(obstacle) = look.blocker(ray) else {
        let captured = case.recording.stage().capture().is_some();
        return if captured { "something in the game" } else { "the level" }.to_owned();
    };
    match obstacle.kind {
        ObstacleKind::Smoke => "smoke".to_owned(),
        ObstacleKind::Door(_) => "a closed door".to_owned(),
        ObstacleKind::Ledge => format!("the {} m ledge", words::number(obstacle.top)),
        _ if obstacle.top.is_finite() => format!("the {} m wall", words::number(obstacle.top)),
        _ => "a wall".to_owned(),
    }
}

/// "their head and middle".
pub(super) fn parts<'a>(rays: impl Iterator<Item = &'a Ray>) -> String {
    let names: Vec<_> = rays.map(|ray| body_point(ray.point)).collect();
    if names.len() == 3 {
        "all three body points".to_owned()
    } else {
        format!("their {}", names.join(" and "))
    }
}

pub fn body_point(point: BodyPoint) -> &'static str {
    match point {
        BodyPoint::Top => "head",
        BodyPoint::Bottom => "feet",
        _ => "middle",
    }
}

/// What a target in clear view does to the meter.
fn worth(case: Case, gates: &SightGates, def: &PresetDef) -> Gate {
    let light = gates.light.map(|light| format!(" in {:.0}% light", light * 100.0)).unwrap_or_default();
    let graph = |key: &Option<_>, otherwise: &str| {
        key.as_ref().map_or(otherwise.to_owned(), |key: &lookout_schema::Name| format!("graphs.{key}"))
    };
    if let Some(score) = gates.score {
        let (least, most) = (def.score.suspicious_from, def.score.detected_above);
        let (band, edge) = match score {
            _ if score > most => ("Detected above", most),
            _ if score >= least => ("Suspicious from", least),
            _ => ("unnoticed below", least),
        };
        let text = format!("they score {}{light} ({band} {})", tenths(score), words::number(edge));
        let gate = case.gate(gates.sensed.contains(&Sense::Sight), text, &graph(&def.score.graph, "score"));
        let margin =
            format!("{} {}", tenths((score - edge).abs()), if gate.open { "to spare" } else { "short" });
        return Gate { margin: Some(margin), ..gate };
    }
    match gates.rate {
        Some(rate) => Gate {
            margin: Some(format!("empty to full in {} s", words::number(1.0 / rate))),
            ..case.gate(
                true,
                format!("the meter fills at {} a second{light}", words::number(rate)),
                "meter.fill_rate",
            )
        },
        None => case.gate(
            false,
            format!("the fill rate is 0 there{light}"),
            &graph(&def.sight.graph, "meter.fill_rate"),
        ),
    }
}
