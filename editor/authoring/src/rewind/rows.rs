//! A recording as a timeline has it, with a row for each character.

use fyrox::{core::pool::Handle, scene::node::Node};
use std::collections::HashMap;
use traceur::internal::{Mark, PlayRecording};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    State,
    Action,
    Span,
}

/// Its ends are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub lane: Lane,
    pub name: String,
    pub ends: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PipKind {
    Hit,
    Hurt,
    Refused,
}

/// Something that took no time.
#[derive(Clone, Debug, PartialEq)]
pub struct Pip {
    pub kind: PipKind,
    pub time: f64,
    pub words: String,
}

/// Its bars and pips are in the order in which they begin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub name: String,
    /// Its first node in the recording.
    pub node: Handle<Node>,
    pub bars: Vec<Bar>,
    pub pips: Vec<Pip>,
    /// The bars that have not ended.
    open: Vec<usize>,
}

impl Row {
    fn begin(&mut self, lane: Lane, name: &str, time: f64) {
        self.end(time, |bar| bar.lane == lane && lane != Lane::Span);
        self.open.push(self.bars.len());
        self.bars.push(Bar { lane, name: name.to_owned(), ends: [time; 2] });
    }

    fn end(&mut self, time: f64, is_over: impl Fn(&Bar) -> bool) {
        let over = Vec::from_iter(self.open.extract_if(.., |&mut bar| is_over(&self.bars[bar])));
        over.into_iter().for_each(|bar| self.bars[bar].ends[1] = time);
    }

    fn add(&mut self, mark: &Mark, time: f64, name_of: impl Fn(Handle<Node>) -> String) {
        let mut pip = |kind, words| self.pips.push(Pip { kind, time, words });
        match mark {
            Mark::State(state) => self.begin(Lane::State, state.as_ref(), time),
            Mark::Died => self.begin(Lane::State, "dead", time),
            Mark::Revived => self.end(time, |bar| bar.name == "dead"),
            Mark::Began(name) | Mark::BeganAttack(name) => self.begin(Lane::Action, name, time),
            Mark::Attack(name) => {
                if let Some(bar) = self.bars.iter_mut().rfind(|bar| bar.lane == Lane::Action) {
                    bar.name.clone_from(name);
                }
            }
            Mark::Ended => self.end(time, |bar| bar.lane == Lane::Action),
            Mark::SpanBegan(name) => self.begin(Lane::Span, name, time),
            Mark::SpanEnded(name) => self.end(time, |bar| bar.lane == Lane::Span && bar.name == *name),
            &Mark::Hit { target, damage } => pip(PipKind::Hit, format!("hit {} for {damage}", name_of(target))),
            Mark::Hurt(damage) => pip(PipKind::Hurt, format!("lost {damage} health")),
            Mark::Refused(message) => pip(PipKind::Refused, format!("was refused: {message}")),
            &Mark::Blocked(source) => pip(PipKind::Hurt, format!("blocked {}", name_of(source))),
            &Mark::Parried(source) => pip(PipKind::Hit, format!("parried {}", name_of(source))),
            Mark::Phase(phase) => pip(PipKind::Hurt, format!("began phase {phase}")),
            Mark::Probed(_) => {}
        }
    }
}

/// A character that comes again, after a restart or a return to a checkpoint, has the row that it had.
pub fn rows(recording: &PlayRecording) -> Vec<Row> {
    let (mut rows, mut row_of) = (Vec::<Row>::new(), HashMap::new());
    let (mut members, mut keyframes) = (recording.members.iter().peekable(), recording.keyframes.iter().peekable());
    for (count, tick) in recording.ticks.iter().map(Some).chain([None]).enumerate() {
        let time = recording.times[count];
        // What a newcomer did in its first tick is recorded before it is introduced.
        while let Some(member) = members.next_if(|member| member.joined <= count + 1) {
            let is_placed = recording.keyframes[0].placed.get(member.node).is_some();
            let own = rows.iter().position(|row| row.name == member.name && (row.node == member.node || !is_placed));
            row_of.insert(member.node, own.unwrap_or(rows.len()));
            rows.extend(own.is_none().then(|| Row { name: member.name.clone(), node: member.node, ..Row::default() }));
        }
        while let Some(keyframe) = keyframes.next_if(|keyframe| keyframe.tick <= count) {
            for (index, row) in rows.iter_mut().enumerate() {
                let own = keyframe.present.iter().find(|own| row_of.get(&own.node) == Some(&index));
                row.end(time, |_| own.is_none() || keyframe.is_cut);
                if let Some(own) = own.filter(|_| keyframe.is_cut) {
                    own.state.inspect(|state| row.begin(Lane::State, state.as_ref(), time));
                    own.action.as_ref().inspect(|action| row.begin(Lane::Action, action, time));
                }
            }
        }
        for (node, mark) in tick.iter().flat_map(|tick| &tick.marks) {
            let name_of =
                |node| recording.member(node, count + 1).map_or("somebody".to_owned(), |own| own.name.clone());
            row_of.get(node).inspect(|&&row| rows[row].add(mark, recording.times[count + 1], name_of));
        }
    }
    rows.iter_mut().for_each(|row| row.end(recording.seconds(), |_| true));
    rows
}
