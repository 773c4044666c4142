//! A scenario's `expect` list, and what is said when a run falls short of it.

use super::{Playthrough, trace};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::collections::HashMap;
use strum::VariantNames;
use traceur::{
    AttackSet, DamageKind, EnemyState, Foot, HitZone, Outcome, Refusal, SignalKind, VaultKind,
    math::{Vec3, is_finite},
};

/// Each event, with the fields that can be asked for.
const EVENTS: [(&str, &[&str]); 45] = [
    ("vault_started", &["kind"]),
    ("vault_refused", &["reason", "message"]),
    ("vault_ended", &["outcome"]),
    ("jump_started", &[]),
    ("jump_landed", &[]),
    ("weapon_summoned", &[]),
    ("attack_started", &["attack", "set"]),
    ("attack_ended", &[]),
    ("hit", &["target", "damage", "zone"]),
    ("died", &[]),
    ("action_started", &["action"]),
    ("action_ended", &["action", "outcome"]),
    ("action_refused", &["action", "reason", "message"]),
    ("span_began", &["span"]),
    ("span_ended", &["span"]),
    ("state_entered", &["state"]),
    ("damaged", &["damage", "source", "kind"]),
    ("blocked", &["source"]),
    ("parried", &["source"]),
    ("block_broken", &["source"]),
    ("shot_ended", &[]),
    ("blast", &[]),
    ("reloading", &[]),
    ("phase_began", &["phase"]),
    ("healed", &["amount"]),
    ("revived", &[]),
    ("fired", &[]),
    ("struck", &[]),
    ("landed", &[]),
    ("made_noise", &[]),
    ("called_out", &["about"]),
    ("heard", &["about"]),
    ("teleported", &[]),
    ("alerted", &[]),
    ("ordered", &[]),
    ("arrived", &[]),
    ("cannot_arrive", &[]),
    ("entered", &["volume"]),
    ("left", &["volume"]),
    ("footstep", &["foot", "surface"]),
    ("squeezed", &["by"]),
    ("signal", &["target", "signal"]),
    ("checkpoint_reached", &["piece"]),
    ("returned", &["piece"]),
    ("finished", &["piece"]),
];
const MOST_TOLD: usize = 4;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expectation {
    actor: Option<String>,
    event: Option<String>,
    #[serde(default)]
    with: Map<String, Value>,
    /// Exactly this many times. Without it, at least once.
    count: Option<usize>,
    ends_in: Option<Region>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Region {
    min: Vec3,
    max: Vec3,
}

impl Expectation {
    /// Each actor or piece that it names, with its field. A misspelt one would make `"count": 0` always hold.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let fields = ["with.target", "with.source", "with.about", "with.piece"].into_iter();
        let named = fields.filter_map(|field| Some((field, self.with.get(field.strip_prefix("with.")?)?.as_str()?)));
        self.actor.as_deref().map(|actor| ("actor", actor)).into_iter().chain(named)
    }

    /// The error follows the expectation's own field.
    pub fn check(&self) -> Result<(), String> {
        match (&self.event, self.ends_in) {
            (Some(event), None) => {
                let known = || EVENTS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
                let found = EVENTS.iter().find(|(name, _)| name == event);
                let (_, fields) = found.ok_or_else(|| format!(".event: {event:?} is none of {}", known()))?;
                self.with.iter().try_for_each(|(key, value)| {
                    let is_number = ["damage", "amount", "phase"].contains(&key.as_str());
                    match words(event, key) {
                        _ if !fields.contains(&key.as_str()) => {
                            Err(format!(".with: {event} has no field {key:?} to ask for"))
                        }
                        Some(words) if !words.iter().any(|word| value == word) => {
                            Err(format!(".with.{key}: {value} is none of {}", words.join(", ")))
                        }
                        None if is_number && !value.is_u64() => {
                            Err(format!(".with.{key}: {value} is not a whole number"))
                        }
                        None if !is_number && !value.is_string() => Err(format!(".with.{key}: {value} is not text")),
                        _ => Ok(()),
                    }
                })
            }
            (None, Some(Region { min, max }))
                if self.actor.is_some() && self.with.is_empty() && self.count.is_none() =>
            {
                (is_finite(max - min) && min <= max)
                    .then_some(())
                    .ok_or_else(|| ".ends_in: min must be below max on every axis".to_owned())
            }
            _ => Err(": it needs either an event, or an actor and ends_in".to_owned()),
        }
    }

    fn failure(&self, simulation: &Playthrough, Judge { events, deaths }: &Judge) -> Option<String> {
        let who = self.actor.as_deref().unwrap_or("anyone");
        if let Some(Region { min, max }) = self.ends_in {
            let mut named = simulation.performers.iter().filter(|performer| performer.name == who);
            let Some(end) =
                named.find_map(|own| Some(simulation.status(own.node)?.position)).or(deaths.get(who).copied())
            else {
                return Some(format!("{who} should end somewhere, but is no character in the scene by then"));
            };
            let show = |point: Vec3| format!("[{:.2}, {:.2}, {:.2}]", point.x, point.y, point.z);
            return (!(min <= end && end <= max)).then(|| {
                format!("{who} should end between {} and {}, but ends at {}", show(min), show(max), show(end))
            });
        }
        let name = self.event.as_deref()?;
        let own: Vec<_> =
            events.iter().filter(|event| self.actor.as_ref().is_none_or(|actor| event["actor"] == *actor)).collect();
        let matches =
            |event: &&&Value| event["event"] == name && self.with.iter().all(|(key, value)| event[key] == *value);
        let found: Vec<_> = own.iter().filter(matches).copied().collect();
        if self.count.map_or(!found.is_empty(), |count| count == found.len()) {
            return None;
        }
        let wanted = format!(
            "{name}{}",
            if self.with.is_empty() { String::new() } else { format!(" with {}", Value::from(self.with.clone())) }
        );
        let times = self.count.map_or("at least once".to_owned(), |count| format!("{count} times"));
        // Where it never happened, the events of the same family say most about why.
        let family = name.split('_').next().unwrap_or(name);
        let related: Vec<_> = own
            .iter()
            .filter(|event| event["event"].as_str().is_some_and(|other| other.starts_with(family)))
            .copied()
            .collect();
        let told = [found.clone(), related, own].into_iter().find(|events| !events.is_empty()).unwrap_or_default();
        let story: Vec<_> = told.iter().take(MOST_TOLD).map(|event| tell(event)).collect();
        let story = if story.is_empty() {
            "nothing".to_owned()
        } else {
            story.join("; ") + if told.len() > MOST_TOLD { "; and more" } else { "" }
        };
        Some(format!("{who} should have {wanted} {times}, but has it {} times. What happened: {story}", found.len()))
    }
}

/// The words that a field can have, if they are few. A misspelt one would make `"count": 0` always hold.
fn words(event: &str, field: &str) -> Option<Vec<String>> {
    let variants = match (event, field) {
        ("action_ended", "outcome") => Outcome::VARIANTS,
        ("vault_refused", "reason") => Refusal::VARIANTS,
        (_, "outcome") => &trace::VAULT_OUTCOMES,
        ("damaged", "kind") => DamageKind::VARIANTS,
        (_, "zone") => HitZone::VARIANTS,
        (_, "kind") => VaultKind::VARIANTS,
        (_, "set") => AttackSet::VARIANTS,
        (_, "state") => EnemyState::VARIANTS,
        (_, "signal") => SignalKind::VARIANTS,
        (_, "foot") => Foot::VARIANTS,
        _ => return None,
    };
    Some(BTreeSet::from_iter(variants.iter().map(|word| word.to_lowercase())).into_iter().collect())
}

fn tell(event: &Value) -> String {
    let detail = ["message", "outcome", "kind", "attack", "target"].into_iter().find_map(|field| event[field].as_str());
    let [actor, name] = ["actor", "event"].map(|field| event[field].as_str().unwrap_or_default());
    format!(
        "{actor} {name} at {:.2} s{}",
        event["t"].as_f64().unwrap_or_default(),
        detail.map_or(String::new(), |detail| format!(" ({detail})"))
    )
}

/// Watches a run, and holds it to its scenario's expectations.
#[derive(Default)]
pub struct Judge {
    events: Vec<Value>,
    /// Where each actor last lay dead. Its body may have been removed by the end.
    deaths: HashMap<String, Vec3>,
}

impl Judge {
    /// Call this after each tick.
    pub fn watch(&mut self, simulation: &Playthrough) {
        if !simulation.scenario.expect.is_empty() {
            self.events.extend(trace::events(simulation).filter_map(|event| serde_json::to_value(event).ok()));
            let statuses = simulation.performers.iter().filter_map(|own| Some((own, simulation.status(own.node)?)));
            let dead = statuses.filter(|(_, status)| status.health == 0);
            self.deaths.extend(dead.map(|(performer, status)| (performer.name.clone(), status.position)));
        }
    }

    pub fn failures(&self, simulation: &mut Playthrough) -> Vec<String> {
        simulation.refresh();
        let expectations = simulation.scenario.expect.iter().enumerate();
        expectations
            .filter_map(|(index, expectation)| {
                Some(format!("expect[{index}]: {}", expectation.failure(simulation, self)?))
            })
            .collect()
    }
}
