//! Which of a model's nodes hangs from which.

/// Each node's parent. Node 0 is the root.
#[derive(Clone)]
pub struct Tree(pub Vec<Option<usize>>);

impl Tree {
    pub fn parent(&self, node: usize) -> Option<usize> {
        self.0[node]
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.len()).filter(move |&child| self.0[child] == Some(node))
    }

    /// A node, and then each that it hangs from.
    pub fn upward(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |&node| self.0[node])
    }

    /// Whether a node is another, or hangs from it however far down.
    pub fn is_within(&self, node: usize, top: usize) -> bool {
        self.upward(node).any(|above| above == top)
    }

    /// The lowest node that both are within.
    pub fn fork(&self, [one, other]: [usize; 2]) -> usize {
        self.upward(one).find(|&above| self.is_within(other, above)).unwrap_or(0)
    }
}
