//! The sounds, synthesised from layers of filtered noise and falling tones.

use crate::{Outcome, workshop::Workshop};
use fyrox::{
    core::rand::{Rng, SeedableRng},
    scene::sound::SAMPLE_RATE,
};
use hound::{SampleFormat, WavSpec, WavWriter};
use rand_pcg::Pcg32;
use std::{
    f32::consts::{PI, TAU},
    io::Cursor,
};
use traceur::{Sounds, scene::SurfaceSounds};

const VARIANTS: u64 = 3;
const PEAK: f32 = 0.9;

#[derive(Clone, Copy)]
enum Source {
    /// Through a band of this sharpness.
    Noise(f32),
    Tone,
}

/// A source, its gain, the hertz that it glides between, and the seconds at which it starts, for which it swells, and in
/// which it then dies away.
type Layer = (Source, f32, [f32; 2], [f32; 3]);

#[rustfmt::skip]
const RECIPES: [(&str, &[Layer]); 21] = {
    use Source::{Noise, Tone};
    [
        // The heel, and then the sole's scuff.
        ("footstep", &[(Tone, 0.7, [150.0, 70.0], [0.0, 0.002, 0.09]), (Noise(1.0), 1.0, [900.0, 350.0], [0.0, 0.001, 0.07]),
            (Noise(1.4), 0.3, [3200.0, 2000.0], [0.03, 0.008, 0.1])]),
        ("hand_plant", &[(Noise(1.2), 1.0, [2200.0, 1100.0], [0.0, 0.001, 0.06]), (Tone, 0.35, [300.0, 170.0], [0.0, 0.001, 0.06]),
            (Noise(1.5), 0.12, [4200.0, 3000.0], [0.02, 0.02, 0.1])]),
        // One foot comes down just after the other.
        ("landing", &[(Tone, 1.0, [120.0, 45.0], [0.0, 0.003, 0.26]), (Noise(0.9), 0.9, [700.0, 200.0], [0.0, 0.001, 0.16]),
            (Noise(1.0), 0.6, [1000.0, 300.0], [0.035, 0.002, 0.14]), (Noise(1.5), 0.15, [3400.0, 2200.0], [0.04, 0.02, 0.25])]),
        ("slide", &[(Noise(1.3), 1.0, [2600.0, 700.0], [0.0, 0.06, 1.0]), (Noise(1.0), 0.7, [420.0, 160.0], [0.0, 0.02, 0.9])]),
        ("swing", &[(Noise(3.0), 1.0, [1900.0, 350.0], [0.0, 0.06, 0.22]), (Noise(1.5), 0.35, [500.0, 180.0], [0.0, 0.07, 0.2])]),
        // A thump, a crack, and the ring of a hollow shell.
        ("hit", &[(Tone, 1.0, [190.0, 50.0], [0.0, 0.001, 0.22]), (Noise(0.8), 1.1, [3000.0, 700.0], [0.0, 0.0005, 0.09]),
            (Tone, 0.16, [930.0, 900.0], [0.0, 0.001, 0.25]), (Tone, 0.1, [1570.0, 1540.0], [0.0, 0.001, 0.18])]),
        // The crack, the body, and the walls' answer.
        ("shot", &[(Noise(0.6), 1.6, [5200.0, 1400.0], [0.0, 0.0002, 0.08]), (Tone, 1.0, [240.0, 45.0], [0.0, 0.001, 0.2]),
            (Noise(0.8), 0.8, [900.0, 250.0], [0.0, 0.001, 0.3]), (Noise(1.0), 0.14, [1100.0, 400.0], [0.07, 0.03, 0.7])]),
        // It swells until the blade appears, which rings.
        ("summon", &[(Noise(5.0), 0.6, [250.0, 4200.0], [0.0, 0.5, 0.3]), (Tone, 0.3, [70.0, 190.0], [0.0, 0.5, 0.4]),
            (Tone, 0.3, [1240.0, 1250.0], [0.5, 0.004, 0.95]), (Tone, 0.2, [1865.0, 1880.0], [0.5, 0.004, 0.8]),
            (Tone, 0.1, [3420.0, 3440.0], [0.5, 0.004, 0.5])]),
        // A tap, and a steel tube that rings briefly under the palm.
        ("rung", &[(Noise(1.4), 0.7, [2600.0, 1300.0], [0.0, 0.001, 0.04]), (Tone, 0.5, [410.0, 400.0], [0.0, 0.001, 0.2]),
            (Tone, 0.25, [1130.0, 1110.0], [0.0, 0.001, 0.14]), (Tone, 0.3, [170.0, 110.0], [0.05, 0.002, 0.07])]),
        // A palm drags over stone, and stops.
        ("shimmy", &[(Noise(1.6), 0.7, [3400.0, 1900.0], [0.0, 0.07, 0.14]), (Noise(1.1), 0.8, [1500.0, 700.0], [0.13, 0.002, 0.06])]),
        // A dull knock on a guard, and the bright ring of a parry.
        ("block", &[(Tone, 0.9, [260.0, 120.0], [0.0, 0.001, 0.12]), (Noise(1.2), 0.9, [1700.0, 600.0], [0.0, 0.001, 0.07]),
            (Tone, 0.2, [720.0, 700.0], [0.0, 0.001, 0.16])]),
        ("parry", &[(Noise(1.0), 0.9, [6000.0, 2500.0], [0.0, 0.0005, 0.05]), (Tone, 0.6, [1480.0, 1470.0], [0.0, 0.001, 0.7]),
            (Tone, 0.4, [2350.0, 2340.0], [0.0, 0.001, 0.55]), (Tone, 0.25, [3960.0, 3940.0], [0.0, 0.001, 0.35])]),
        // The catch, the magazine that slides out, and the new one that is slapped home.
        ("reload", &[(Noise(4.0), 0.8, [3200.0, 2800.0], [0.0, 0.001, 0.04]), (Noise(2.0), 0.35, [1500.0, 2400.0], [0.1, 0.08, 0.08]),
            (Noise(3.0), 1.0, [1900.0, 1400.0], [0.62, 0.001, 0.06]), (Tone, 0.4, [330.0, 210.0], [0.62, 0.001, 0.07])]),
        ("blast", &[(Tone, 1.2, [110.0, 30.0], [0.0, 0.003, 0.7]), (Noise(0.8), 1.2, [900.0, 90.0], [0.0, 0.002, 0.8]),
            (Noise(1.0), 0.3, [3500.0, 1200.0], [0.0, 0.001, 0.2])]),
        // A crack, and the chips that fall.
        ("impact", &[(Noise(1.0), 1.0, [4200.0, 1500.0], [0.0, 0.0005, 0.06]), (Noise(2.5), 0.15, [5200.0, 3600.0], [0.04, 0.02, 0.2])]),
        ("footstep_wood", &[(Tone, 0.9, [210.0, 150.0], [0.0, 0.002, 0.14]), (Tone, 0.35, [430.0, 400.0], [0.0, 0.001, 0.09]),
            (Noise(1.5), 0.5, [1100.0, 600.0], [0.0, 0.001, 0.05])]),
        ("impact_wood", &[(Tone, 0.8, [520.0, 300.0], [0.0, 0.001, 0.1]), (Noise(1.5), 1.0, [1900.0, 800.0], [0.0, 0.0005, 0.07])]),
        ("footstep_metal", &[(Noise(1.2), 0.6, [2400.0, 1200.0], [0.0, 0.001, 0.04]), (Tone, 0.5, [310.0, 305.0], [0.0, 0.001, 0.3]),
            (Tone, 0.3, [860.0, 850.0], [0.0, 0.001, 0.25]), (Tone, 0.18, [1690.0, 1680.0], [0.0, 0.001, 0.2])]),
        // A ping, and the whine of a ricochet.
        ("impact_metal", &[(Noise(1.0), 0.7, [6200.0, 3000.0], [0.0, 0.0005, 0.03]), (Tone, 0.5, [2700.0, 2680.0], [0.0, 0.001, 0.3]),
            (Tone, 0.25, [3900.0, 1700.0], [0.02, 0.01, 0.4])]),
        ("footstep_earth", &[(Tone, 0.6, [95.0, 55.0], [0.0, 0.006, 0.1]), (Noise(0.8), 0.7, [2600.0, 1400.0], [0.0, 0.025, 0.16])]),
        ("impact_earth", &[(Tone, 0.9, [130.0, 60.0], [0.0, 0.002, 0.12]), (Noise(0.8), 0.5, [1500.0, 500.0], [0.0, 0.004, 0.2])]),
    ]
};

fn path(name: &str, variant: u64) -> String {
    format!("data/sounds/{name}_{}.wav", variant + 1)
}

pub fn write(workshop: &mut Workshop) -> Outcome {
    for (name, layers) in RECIPES {
        for variant in 0..VARIANTS {
            let spec = WavSpec {
                channels: 1,
                sample_rate: SAMPLE_RATE,
                bits_per_sample: 16,
                sample_format: SampleFormat::Int,
            };
            let mut bytes = Cursor::new(Vec::new());
            let mut writer = WavWriter::new(&mut bytes, spec)?;
            for sample in synthesise(layers, variant) {
                writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
            }
            writer.finalize()?;
            workshop.add(path(name, variant), bytes.into_inner())?;
        }
    }
    Ok(())
}

/// The script that plays them all.
pub fn script(workshop: &Workshop) -> Outcome<Sounds> {
    let mut script = Sounds::default();
    let variants = |name: &str| {
        (0..VARIANTS).map(|variant| workshop.load(path(name, variant)).map(Some)).collect::<Outcome<Vec<_>>>()
    };
    let Sounds {
        footsteps,
        hand_plants,
        landings,
        slides,
        swings,
        hits,
        shots,
        summons,
        rungs,
        shimmies,
        blocks,
        parries,
        reloads,
        blasts,
        impacts,
        ..
    } = &mut script;
    let lists = [
        footsteps,
        hand_plants,
        landings,
        slides,
        swings,
        hits,
        shots,
        summons,
        rungs,
        shimmies,
        blocks,
        parries,
        reloads,
        blasts,
        impacts,
    ];
    for (list, (name, _)) in lists.into_iter().zip(RECIPES) {
        **list = variants(name)?;
    }
    for name in ["wood", "metal", "earth"] {
        let mut surface = SurfaceSounds::default();
        (*surface.footsteps, *surface.impacts) =
            (variants(&format!("footstep_{name}"))?, variants(&format!("impact_{name}"))?);
        *surface.name = name.to_owned();
        script.surfaces.push(surface);
    }
    Ok(script)
}

fn synthesise(layers: &[Layer], variant: u64) -> Vec<f32> {
    let (rate, mut random, mut mix) = (SAMPLE_RATE as f32, Pcg32::seed_from_u64(variant), Vec::new());
    let pitch = [1.0, 0.88, 1.14][variant as usize];
    for &(source, gain, [from, to], [start, swell, fade]) in layers {
        let (gain, fade) = (gain * random.gen_range(0.85..1.15), fade * random.gen_range(0.88..1.12));
        let (first, count) = ((start * rate) as usize, ((swell + fade) * rate) as usize);
        mix.resize(mix.len().max(first + count), 0.0);
        let (mut phase, mut band, mut low) = (0.0, 0.0, 0.0);
        for (index, sample) in mix[first..first + count].iter_mut().enumerate() {
            let time = index as f32 / rate;
            let hertz = pitch * from * libm::powf(to / from, time / (swell + fade));
            let value = match source {
                Source::Tone => {
                    phase = (phase + TAU * hertz / rate) % TAU;
                    libm::sinf(phase)
                }
                // A state-variable filter, scaled so that a band is as loud wherever and however sharp it is.
                Source::Noise(sharpness) => {
                    let tuning = 2.0 * libm::sinf(PI * hertz / rate);
                    low += tuning * band;
                    band += tuning * (random.gen_range(-1.0..1.0) - low - band / sharpness.max(0.8));
                    band / (tuning * sharpness).sqrt()
                }
            };
            let envelope = if time < swell { (time / swell).powi(2) } else { (1.0 - (time - swell) / fade).powi(4) };
            *sample += gain * envelope * value;
        }
    }
    let peak = mix.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    mix.into_iter().map(|sample| sample * PEAK / peak).collect()
}
