//! A whole bake, and the scene nodes that hold a navmesh and its links.

use super::{
    BakeError, Dimensions, Link, LinkSurvey, NavLink, NavmeshBake, NoLinks, Surface, bake_surface, fingerprint, links,
    static_triangles,
};
use crate::{
    action::vault::VaultAssets,
    character::Motor,
    math::{Vec3, flat},
    settings::correct,
    world::Solids,
};
use fyrox::{
    core::{math::TriangleDefinition, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        navmesh::{NavigationalMesh, NavigationalMeshBuilder},
        node::Node,
    },
    utils::navmesh::Navmesh,
};

use std::mem::take;

type PlacedLink = (Link, Handle<Node>);

/// A navmesh with its generated links.
#[derive(Clone, Debug)]
pub struct Baked {
    /// The navmesh.
    pub surface: Surface,
    script: NavmeshBake,
}

/// The scene's navmesh: a baked one if there is one, or else one drawn by hand.
pub fn find_navmesh(graph: &Graph) -> Option<&NavigationalMesh> {
    let navmeshes = graph
        .linear_iter()
        .filter(|node| node.is_globally_enabled())
        .filter_map(|node| node.cast::<NavigationalMesh>());
    navmeshes.min_by_key(|navmesh| !navmesh.has_script::<NavmeshBake>())
}

/// Bakes a scene. `progress` is as for [`bake_surface`].
pub fn bake(
    solids: Solids,
    motor: &Motor,
    kit: Option<&VaultAssets>,
    settings: &NavmeshBake,
    progress: &dyn Fn(f32) -> bool,
) -> Result<Baked, BakeError> {
    let level = static_triangles(solids);
    let triangles = bake_surface(&level, Dimensions::of(motor, *settings.cell_size), &|share| progress(0.8 * share))?;
    let mut survey = LinkSurvey::begin(triangles, solids, settings);
    survey.advance(solids, motor, kit, || true);
    Ok(Baked::new(&mut survey, settings, fingerprint(solids.graph, &level, motor, kit, settings)))
}

impl NavmeshBake {
    /// The settings of a scene's bake, in range, or else the defaults.
    #[doc(hidden)]
    pub fn of(graph: &Graph) -> Self {
        let mut settings =
            find_navmesh(graph).and_then(|navmesh| navmesh.try_get_script::<Self>()).cloned().unwrap_or_default();
        correct(&mut settings);
        settings
    }

    /// Whether a new bake would differ from this one.
    #[doc(hidden)]
    pub fn is_stale(&self, solids: Solids, motor: &Motor, kit: Option<&VaultAssets>) -> bool {
        self.fingerprint != fingerprint(solids.graph, &static_triangles(solids), motor, kit, self)
    }
}

impl Baked {
    /// Takes the result of a finished survey.
    pub fn new(survey: &mut LinkSurvey, settings: &NavmeshBake, fingerprint: u64) -> Self {
        Self {
            surface: take(&mut survey.surface),
            script: NavmeshBake { links: take(&mut survey.links), fingerprint, ..settings.clone() },
        }
    }

    /// Reads a navmesh node. One that was drawn by hand gets its links now.
    pub fn read(solids: Solids, node: &NavigationalMesh, motor: &Motor, kit: Option<&VaultAssets>) -> Self {
        let navmesh = node.navmesh_ref();
        let corner = |index: u32| navmesh.vertices().get(index as usize).copied();
        let triangles =
            navmesh.triangles().iter().filter_map(|face| Some([corner(face[0])?, corner(face[1])?, corner(face[2])?]));
        if let Some(script) = node.try_get_script::<NavmeshBake>() {
            return Self { surface: Surface::new(triangles), script: script.clone() };
        }
        let mut survey = LinkSurvey::begin(triangles.collect(), solids, &NavmeshBake::default());
        survey.advance(solids, motor, kit, || true);
        Self::new(&mut survey, &NavmeshBake::default(), 0)
    }

    /// The links that were generated.
    pub fn links(&self) -> &[Link] {
        &self.script.links
    }

    /// A stock node that holds it. Points are rounded to a quarter of a millimetre, so that the
    /// same level gives the same file on any machine.
    pub fn to_node(&self) -> Node {
        let round = |point: Vec3| point.map(|value| (value * 4096.0).round() / 4096.0 + 0.0);
        let triangles =
            self.surface.triangles.iter().map(|triangle| TriangleDefinition(triangle.map(|vertex| vertex as u32)));
        let navmesh = Navmesh::new(triangles.collect(), self.surface.vertices.iter().copied().map(round).collect());
        let links = self.links().iter().map(|link| Link { start: round(link.start), end: round(link.end), ..*link });
        let script = NavmeshBake { links: links.collect(), ..self.script.clone() };
        NavigationalMeshBuilder::new(BaseBuilder::new().with_name("Navmesh").with_script(script))
            .with_navmesh(navmesh)
            .build_node()
    }

    /// The links in force, each with the node that placed it by hand or none, and a message for each
    /// such node that gives no link.
    pub(super) fn links_in(&self, solids: Solids, motor: &Motor) -> (Vec<PlacedLink>, Vec<(Handle<Node>, String)>) {
        let (graph, solids) = (solids.graph, solids.for_navmesh());
        let enabled = || graph.linear_iter().filter(|node| node.is_globally_enabled());
        let removers: Vec<_> = enabled()
            .filter_map(|node| Some((node.global_position(), *node.try_get_script::<NoLinks>()?.radius)))
            .collect();
        let is_kept = |link: &&Link| {
            !removers
                .iter()
                .any(|(center, radius)| (link.start - center).norm().min((link.end - center).norm()) < *radius)
        };
        let mut links: Vec<_> = self.links().iter().filter(is_kept).map(|link| (*link, Handle::NONE)).collect();
        let mut mistakes = Vec::new();
        let on_surface = |node: &Node| {
            Some(motor.resting_place(solids, self.surface.locate(node.global_position(), 1.0, [1.5, 0.6])?.point))
        };
        for (node, script) in
            enabled().flat_map(|node| node.try_get_scripts::<NavLink>().map(move |script| (node, script)))
        {
            let Some((start, end)) = on_surface(node).zip(graph.try_get_node(*script.end).ok().and_then(on_surface))
            else {
                mistakes.push((
                    node.handle(),
                    format!("{}: its Nav Link needs an End, and both nodes within 1 m of the navmesh", node.name()),
                ));
                continue;
            };
            for (start, end) in [(start, end), (end, start)].into_iter().take(1 + usize::from(*script.both_ways)) {
                let link = Link { kind: *script.kind, start, end, run_up: 0.0 };
                let edge = links::distance_to_edge(solids, motor, start, link.direction(), flat(end - start).norm());
                links.push((Link { run_up: links::run_up(edge), ..link }, node.handle()));
            }
        }
        (links, mistakes)
    }
}
