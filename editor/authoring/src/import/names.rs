//! Recognises a bone by its name, in the Mixamo, Unreal, Rigify, VRM and plain conventions.

use super::parts::{FOOT, FOREARM, HAND, HEAD, HIPS, NECK, SHIN, SHOULDER, THIGH, TOES, UPPER_ARM};

/// A name with one of these words is a control or a helper, and no part of the body.
const HELPERS: [&str; 11] = ["ik", "fk", "ctrl", "control", "twist", "roll", "pole", "target", "end", "mch", "tweak"];
const CENTRAL: [(usize, &[&str]); 3] = [(HIPS, &["hips", "hip", "pelvis"]), (NECK, &["neck"]), (HEAD, &["head"])];
/// Longer endings come first, so that a forearm is not taken for an arm.
const SIDED: [([usize; 2], &[&str]); 8] = [
    (FOREARM, &["forearm", "lowerarm", "armlower", "elbow"]),
    (UPPER_ARM, &["arm", "armupper"]),
    (THIGH, &["thigh", "upleg", "upperleg", "legupper"]),
    (SHIN, &["shin", "calf", "leg", "leglower", "knee"]),
    (SHOULDER, &["shoulder", "clavicle", "collar", "collarbone"]),
    (HAND, &["hand", "wrist"]),
    (FOOT, &["foot", "ankle"]),
    (TOES, &["toes", "toe", "toebase", "ball"]),
];

pub fn recognise(name: &str) -> Option<usize> {
    let mut words = words(unqualified(name).rsplit([':', '|']).next()?);
    if words.iter().any(|word| HELPERS.contains(&word.as_str())) {
        return None;
    }
    let side = words.iter().rposition(|word| side_of(word).is_some()).and_then(|index| side_of(&words.remove(index)));
    // Only the ending counts, so that any prefix will do.
    let rest = words.concat();
    let matches = |endings: &[&str]| endings.iter().any(|ending| rest.ends_with(ending));
    match side {
        Some(side) => SIDED.iter().find(|(_, endings)| matches(endings)).map(|(parts, _)| parts[side]),
        None => CENTRAL.iter().find(|(_, endings)| matches(endings)).map(|(part, _)| *part),
    }
}

/// A node's name in its file. The loader tells namesakes apart by what it adds after a plus sign.
pub fn unqualified(name: &str) -> &str {
    name.split('+').next().unwrap_or(name)
}

/// The side that a name speaks of: 0 for the left and 1 for the right.
pub fn side(name: &str) -> Option<usize> {
    words(unqualified(name)).iter().rev().find_map(|word| side_of(word))
}

fn side_of(word: &str) -> Option<usize> {
    [["left", "l"], ["right", "r"]].iter().position(|side| side.contains(&word))
}

/// Whether a bone below a hand is one of the four fingers.
pub fn is_finger(name: &str) -> bool {
    let name = unqualified(name);
    words(name)
        .iter()
        .any(|word| ["index", "middle", "ring", "pinky", "little", "finger", "fingers"].contains(&word.as_str()))
        && !["thumb", "metacarpal", "palm"].iter().any(|other| name.to_lowercase().contains(other))
}

/// Whether a bone is a finger, a thumb or a bone of the palm.
pub fn is_digit(name: &str) -> bool {
    is_finger(name)
        || words(unqualified(name)).iter().any(|word| ["thumb", "palm", "metacarpal"].contains(&word.as_str()))
}

/// Splits at anything that is not a letter, and before a capital that starts a word.
pub fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let is_lower = |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
        if letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1)) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
