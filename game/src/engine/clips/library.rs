//! The file that holds the tracks of an imported character's clips.
//!
//! The engine takes over 100 bytes for a key, and saves all of them with a prefab. Here a key takes about two. The file is a
//! line of text with its version, and then zlib of CBOR.

use crate::data::{decode, encode};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use fyrox::{
    asset::{
        Resource, ResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{
        Uuid,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    fxhash::FxHashMap,
    generic_animation::{
        AnimationTracksData,
        container::{TrackDataContainer, TrackValueKind},
        track::Track,
        value::ValueBinding,
    },
    graph::SceneGraph,
    scene::{animation::Animation, graph::Graph},
};
use serde::{Deserialize, Serialize};
use std::{
    error::Error,
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

const TITLE: &str = "Traceur clips ";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 30;
const FRAMES_PER_SECOND: f32 = 60.0;
/// A track's values are whole steps, of which its largest has this many.
const STEPS: f32 = 8192.0;

/// The tracks of a character's clips, by the id of the empty tracks that its prefab has for each.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a2")]
pub struct ClipLibrary {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) clips: FxHashMap<Uuid, Tracks>,
}

#[derive(Clone, Debug)]
pub(super) struct Tracks {
    pub data: Resource<AnimationTracksData>,
    /// Each track's id, with the name of its bone.
    pub bones: Vec<(Uuid, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredClip {
    id: (u64, u64),
    frame_length: f32,
    tracks: Vec<StoredTrack>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrack {
    bone: String,
    step: f32,
    /// Three for a position, or four for a rotation. Each is its keys' frames and their values, as changes from the last.
    curves: Vec<(Vec<i32>, Vec<i32>)>,
}

impl ClipLibrary {
    /// The extension of its files.
    pub const EXTENSION: &str = "clips";

    pub(crate) fn install(resources: &ResourceManager) {
        let state = resources.state();
        state.loaders.lock().set(ClipLibraryLoader);
        if !state.constructors_container.map.lock().contains_key(&<Self as TypeUuidProvider>::type_uuid()) {
            state.constructors_container.add::<Self>();
        }
    }

    /// The file for some animations of a graph, each under an id. Their keys must lie on frames of a sixtieth of a second.
    pub fn file_of<'a>(
        graph: &Graph,
        animations: impl Iterator<Item = (Uuid, &'a Animation)>,
    ) -> Result<Vec<u8>, String> {
        let clips = Vec::from_iter(animations.map(|(id, animation)| StoredClip::of(graph, id, animation)));
        let mut packer = ZlibEncoder::new(format!("{TITLE}{VERSION}\n").into_bytes(), Compression::best());
        packer.write_all(&encode(&clips)?).and_then(|()| packer.finish()).map_err(|error| error.to_string())
    }

    fn read(bytes: &[u8]) -> Result<Self, String> {
        let title = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        match str::from_utf8(title).ok().and_then(|title| title.strip_prefix(TITLE)?.trim().parse().ok()) {
            Some(VERSION) => {}
            Some(version) => {
                return Err(format!("it is of version {version}, and this Traceur reads version {VERSION}"));
            }
            None => return Err("it is not a file of Traceur's clips".to_owned()),
        }
        let damaged = || "it is damaged or cut off; import the character again".to_owned();
        let mut content = Vec::new();
        ZlibDecoder::new(&bytes[title.len()..]).take(MOST_BYTES).read_to_end(&mut content).map_err(|_| damaged())?;
        let clips: Vec<StoredClip> = decode(&content).map_err(|_| damaged())?;
        let clips = clips.into_iter().map(|clip| (Uuid::from_u64_pair(clip.id.0, clip.id.1), clip.unpack()));
        Ok(Self { clips: clips.collect() })
    }
}

impl StoredClip {
    fn of(graph: &Graph, id: Uuid, animation: &Animation) -> Self {
        let frame_length = animation.length() / (animation.length() * FRAMES_PER_SECOND).round().max(1.0);
        let data = animation.tracks_data().data_ref();
        let tracks = data.tracks().iter().filter_map(|track| {
            let bone = graph.try_get_node(animation.track_bindings().get(&track.id())?.target()).ok()?.name_owned();
            let curves = track.data_container().curves_ref();
            let largest = curves.iter().flat_map(Curve::keys).map(|key| key.value.abs()).fold(1e-6, f32::max);
            let step = largest / STEPS;
            let curves = curves.iter().map(|curve| {
                let keys = || curve.keys().iter();
                (changes(keys().map(|key| key.location / frame_length)), changes(keys().map(|key| key.value / step)))
            });
            Some(StoredTrack { bone, step, curves: curves.collect() })
        });
        Self { id: id.as_u64_pair(), frame_length, tracks: tracks.collect() }
    }

    fn unpack(self) -> Tracks {
        let (mut data, mut bones) = (AnimationTracksData::default(), Vec::new());
        // One random id for each key would take longer than all the rest of loading.
        let mut id = Uuid::new_v4().as_u128();
        for StoredTrack { bone, step, curves } in self.tracks {
            let (kind, binding) = match curves.len() {
                4 => (TrackValueKind::UnitQuaternion, ValueBinding::Rotation),
                _ => (TrackValueKind::Vector3, ValueBinding::Position),
            };
            let mut container = TrackDataContainer::new(kind);
            for (curve, (frames, values)) in container.curves_mut().iter_mut().zip(curves) {
                let keys = sums(frames).zip(sums(values)).map(|(frame, value)| {
                    id = id.wrapping_add(1);
                    let (location, value) = (frame * self.frame_length, value * step);
                    CurveKey { id: Uuid::from_u128(id), location, value, kind: CurveKeyKind::Linear }
                });
                *curve = Curve::from(Vec::from_iter(keys));
            }
            let track = Track::new(container, binding);
            bones.push((track.id(), bone));
            data.add_track(track);
        }
        Tracks { data: Resource::new_embedded(data), bones }
    }
}

fn changes(values: impl Iterator<Item = f32>) -> Vec<i32> {
    let whole = values.map(|value| value.round() as i32);
    whole.scan(0, |last, value| Some(value.wrapping_sub(std::mem::replace(last, value)))).collect()
}

fn sums(changes: Vec<i32>) -> impl Iterator<Item = f32> {
    changes.into_iter().scan(0_i32, |sum, change| {
        *sum = sum.wrapping_add(change);
        Some(*sum as f32)
    })
}

impl ResourceData for ClipLibrary {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, _: &Path) -> Result<(), Box<dyn Error>> {
        Err("only an import writes a character's clips".into())
    }

    fn can_be_saved(&self) -> bool {
        false
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

struct ClipLibraryLoader;

impl ResourceLoader for ClipLibraryLoader {
    fn extensions(&self) -> &[&str] {
        &[ClipLibrary::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <ClipLibrary as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            Ok(LoaderPayload::new(ClipLibrary::read(&bytes).map_err(LoadError::new)?))
        })
    }
}
