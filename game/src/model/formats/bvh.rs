//! Reads Biovision motion capture. The crates for it are no longer kept, or panic on a damaged file.

use super::{Plain, plain::append};
use crate::{
    math::{Quat, Vec3},
    model::ModelError,
};
use serde_json::json;

struct BvhJoint {
    offset: Vec3,
    channels: Vec<Channel>,
}

#[derive(Clone, Copy)]
enum Channel {
    /// Each with its axis.
    Position(usize),
    Rotation(usize),
}

/// The words that are left of a file, a line at a time.
#[derive(Clone)]
struct Words<'a> {
    lines: std::iter::Zip<std::ops::RangeFrom<usize>, std::str::SplitInclusive<'a, [char; 2]>>,
    line: usize,
    rest: &'a str,
}

pub(super) fn read(bytes: &[u8]) -> Result<Plain, ModelError> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let mut words = Words { lines: (1..).zip(text.split_inclusive(['\n', '\r'])), line: 1, rest: "" };
    let mut model = Plain::new();
    words.expect("HIERARCHY")?;
    let joints = read_joints(&mut words, &mut model)?;
    words.expect("Frames")?;
    let stated = words.number()? as usize;
    words.expect("Frame")?;
    words.expect("Time")?;
    let interval = words.number()?;
    if stated == 0 || joints.iter().all(|joint| joint.channels.is_empty()) {
        return Ok(model);
    } else if interval <= 0.0 {
        return Err(ModelError::damaged(format!("line {}: its Frame Time must be above 0", words.line)));
    }
    let mut tracks = vec![(Vec::new(), Vec::new()); joints.len()];
    let mut count = 0;
    // Frames that were added by hand are often not counted.
    while count < stated || words.clone().number().is_ok() {
        count += 1;
        for (joint, (positions, rotations)) in joints.iter().zip(&mut tracks).filter(|own| !own.0.channels.is_empty()) {
            let (position, rotation) = joint.read_frame(&mut words)?;
            positions.extend(position.iter());
            rotations.extend(rotation.coords.iter());
        }
    }
    let skipped = usize::from(starts_with_rest_pose(&tracks));
    for (positions, rotations) in tracks.iter_mut().filter(|track| !track.0.is_empty()) {
        positions.drain(..3 * skipped);
        rotations.drain(..4 * skipped);
    }
    let times = model.add_floats(1, (0..count - skipped).map(|frame| frame as f32 * interval));
    let mut animation = json!({"name": ""});
    for (node, (positions, rotations)) in tracks.into_iter().enumerate().filter(|(_, track)| !track.0.is_empty()) {
        model.add_channel(&mut animation, node, "translation", times, positions);
        model.add_channel(&mut animation, node, "rotation", times, rotations);
    }
    model.push("animations", animation);
    Ok(model)
}

/// Converters often put a T pose before a capture, from which the joints jump further than they ever move after.
fn starts_with_rest_pose(tracks: &[(Vec<f32>, Vec<f32>)]) -> bool {
    let turn_after = |frame: usize| {
        let pairs = tracks.iter().filter_map(|(_, rotations)| rotations.as_chunks::<4>().0.get(frame..frame + 2));
        pairs
            .map(|pair| Quat::new_normalize(pair[0].into()).angle_to(&Quat::new_normalize(pair[1].into())))
            .reduce(f32::max)
    };
    turn_after(0).zip(turn_after(1)).is_some_and(|(first, second)| first > 0.5 && first > 5.0 * second)
}

/// Reads up to the word MOTION, and adds a node for each joint.
fn read_joints(words: &mut Words, model: &mut Plain) -> Result<Vec<BvhJoint>, ModelError> {
    let (mut joints, mut open) = (Vec::<BvhJoint>::new(), Vec::<usize>::new());
    loop {
        let word = words.next()?;
        match (word.to_ascii_uppercase().as_str(), open.last().copied()) {
            ("MOTION", None) => return Ok(joints),
            (kind @ ("ROOT" | "JOINT" | "END"), parent) => {
                let mut name = words.name().to_owned();
                if let Some(parent) = parent {
                    let node = &mut model.document["nodes"][parent];
                    append(&mut node["children"], joints.len().into());
                    if kind == "END" {
                        name = format!("{}_end", node["name"].as_str().unwrap_or_default());
                    }
                }
                words.expect("{")?;
                open.push(model.push("nodes", json!({"name": name})));
                joints.push(BvhJoint { offset: Vec3::zeros(), channels: Vec::new() });
            }
            ("OFFSET", Some(joint)) => {
                joints[joint].offset = Vec3::new(words.number()?, words.number()?, words.number()?);
                model.document["nodes"][joint]["translation"] = json!(joints[joint].offset);
            }
            ("CHANNELS", Some(joint)) => {
                for _ in 0..words.number()? as usize {
                    joints[joint].channels.push(words.channel()?);
                }
            }
            ("}", Some(_)) => _ = open.pop(),
            _ => return Err(words.wrong(word, "JOINT, OFFSET, CHANNELS or a brace")),
        }
    }
}

impl BvhJoint {
    fn read_frame(&self, words: &mut Words) -> Result<(Vec3, Quat), ModelError> {
        let (mut position, mut rotation) = (self.offset, Quat::identity());
        for &channel in &self.channels {
            match (channel, words.number()?) {
                (Channel::Position(axis), value) => position[axis] = value,
                (Channel::Rotation(axis), degrees) => rotation *= Quat::new(Vec3::ith(axis, degrees.to_radians())),
            }
        }
        Ok((position, rotation))
    }
}

impl<'a> Words<'a> {
    fn next(&mut self) -> Result<&'a str, ModelError> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == ':';
        loop {
            self.rest = self.rest.trim_start_matches(is_gap);
            if !self.rest.is_empty() {
                let word;
                (word, self.rest) = self.rest.split_once(is_gap).unwrap_or((self.rest, ""));
                return Ok(word);
            }
            (self.line, self.rest) = self.lines.next().ok_or(ModelError::CutOff)?;
        }
    }

    /// A name may have spaces and colons in it.
    fn name(&mut self) -> &'a str {
        let name;
        (name, self.rest) = self.rest.split_at(self.rest.find('{').unwrap_or(self.rest.len()));
        name.trim()
    }

    fn expect(&mut self, expected: &str) -> Result<(), ModelError> {
        let word = self.next()?;
        if word.eq_ignore_ascii_case(expected) { Ok(()) } else { Err(self.wrong(word, expected)) }
    }

    fn number(&mut self) -> Result<f32, ModelError> {
        let word = self.next()?;
        word.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| self.wrong(word, "a number"))
    }

    fn channel(&mut self) -> Result<Channel, ModelError> {
        let word = self.next()?;
        let name = word.to_ascii_lowercase();
        match name.split_at_checked(1).and_then(|(axis, kind)| Some(("xyz".find(axis)?, kind))) {
            Some((axis, "position")) => Ok(Channel::Position(axis)),
            Some((axis, "rotation")) => Ok(Channel::Rotation(axis)),
            _ => Err(self.wrong(word, "a channel such as Xrotation")),
        }
    }

    fn wrong(&self, word: &str, expected: &str) -> ModelError {
        let word: String = word.chars().take(40).collect();
        ModelError::damaged(format!("line {} has {word:?} where BVH has {expected}", self.line))
    }
}
