use crate::settings::prelude::*;
use fyrox::{core::pool::Handle, scene::node::Node};

settings! {
    /// Has its node follow a bone, whether or not the character's bones are nodes. The node must be a child of the
    /// character's own. Put what is held or worn below it.
    pub struct Socket("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7b0") {
        /// The bone's name.
        bone: String = "right_hand".into(),
    }
    keeps {
        /// The parent that it has been announced for.
        #[visit(skip)]
        carrier: Option<Handle<Node>>,
    }
}

impl Socket {
    /// One that follows the bone of a name.
    pub fn on(bone: &str) -> Self {
        Self { bone: bone.to_owned().into(), carrier: None }
    }
}
