//! Lends the nodes of many characters at once, so that threads can share the work on them.

use crate::workers::for_each;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

/// Calls `work` with each item, its place and its node. Those whose nodes are gone are left out.
pub(crate) fn for_each_with_node<T: Send>(
    graph: &mut Graph,
    items: &mut [T],
    node_of: impl Fn(&T) -> Handle<Node>,
    work: impl Fn(usize, &mut T, &mut Node) + Sync,
) {
    let lender = graph.begin_multi_borrow();
    let mut nodes = Vec::from_iter(items.iter().map(|item| lender.try_get_mut(node_of(item)).ok()));
    let mut jobs = Vec::with_capacity(items.len());
    let pairs = items.iter_mut().zip(&mut nodes).enumerate();
    jobs.extend(pairs.filter_map(|(place, (item, node))| Some((place, item, &mut **node.as_mut()?))));
    for_each(&mut jobs, |_, (place, item, node)| work(*place, item, node));
}
