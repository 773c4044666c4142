//! How the simulation knows one thing from another.

/// A character, a collider, a piece or a plain node. It is the handle of the node that shows the thing, and stays the same
/// through snapshots and saves. To the simulation it is only two numbers.
pub type Id = fyrox::core::pool::Handle<fyrox::scene::node::Node>;
