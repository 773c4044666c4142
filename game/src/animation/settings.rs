use crate::settings::prelude::*;

settings! {
    /// Poses the model below a character from its Animation Player's clips.
    pub struct Animator("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b704") {
        /// Which bone of the model plays each part.
        bones: BoneNames = BoneNames::default(),
        /// Which clip plays for each way of moving.
        clips: ClipNames = ClipNames::default(),
        /// How long one clip takes to give way to the next, in seconds.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
        blend_time: f32 = 0.14,
        /// Distance from the wrist to the middle of the palm, in metres.
        #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
        palm_offset: f32 = 0.06,
        /// Sets each foot on the stairs or slope under it.
        place_feet: bool = true,
    }
}

settings! {
    /// The names of a model's bones. A hand's or foot's two parents are taken as its limb.
    pub struct BoneNames("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b705") {
        /// The top bone, which carries root motion.
        root: String = "root".into(),
        /// The pelvis.
        hips: String = "hips".into(),
        /// The head.
        head: String = "head".into(),
        /// The bone that starts at the left wrist.
        left_hand: String = "left_hand".into(),
        /// The bone that starts at the right wrist.
        right_hand: String = "right_hand".into(),
        /// The bone that starts at the left ankle.
        left_foot: String = "left_foot".into(),
        /// The bone that starts at the right ankle.
        right_foot: String = "right_foot".into(),
    }
}

settings! {
    /// The names of clips in the Animation Player. Each gait is one stride that starts as the left
    /// foot lands, and its root motion gives its speed.
    pub struct ClipNames("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b706") {
        /// Standing still; it loops.
        idle: String = "idle".into(),
        /// The slowest gait.
        walk: String = "walk".into(),
        /// The middle gait.
        jog: String = "jog".into(),
        /// The fastest gait.
        run: String = "run".into(),
        /// From take-off to the top of a jump.
        jump: String = "jump".into(),
        /// Coming down; it loops.
        fall: String = "fall".into(),
        /// Taking the weight after a fall or a vault.
        land: String = "land".into(),
        /// Being hit. What it does from the waist up is added to whatever else plays.
        flinch: String = "flinch".into(),
        /// Dying; its last pose is held.
        death: String = "death".into(),
    }
}
