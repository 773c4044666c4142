//! Interpolation between keys.

/// A smooth curve through `(time, value)` keys that never overshoots one, so a value that is the
/// same at two keys, such as a planted foot's, holds still between them.
pub fn through(keys: &[(f32, f32)], time: f32) -> f32 {
    let last = keys.len() - 1;
    if time <= keys[0].0 || time >= keys[last].0 {
        return keys[if time <= keys[0].0 { 0 } else { last }].1;
    }
    let chord = |index: usize| (keys[index + 1].1 - keys[index].1) / (keys[index + 1].0 - keys[index].0);
    let slope = |index: usize| {
        let (before, after) = (chord(index.saturating_sub(1)), chord(index.min(last - 1)));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let index = keys.partition_point(|key| key.0 <= time) - 1;
    let (from, to) = (keys[index], keys[index + 1]);
    let span = to.0 - from.0;
    let share = (time - from.0) / span;
    let rest = 1.0 - share;
    let ease = share * share * (3.0 - 2.0 * share);
    from.1 + (to.1 - from.1) * ease + span * share * rest * (slope(index) * rest - slope(index + 1) * share)
}

/// Rounds away the last bits, in which one machine's sine differs from another's.
pub fn settled(value: f32) -> f32 {
    (value * 16384.0).round() / 16384.0 + 0.0
}
