//! Builds a file's scene.

use super::{
    ModelError, accessor,
    clips::clip,
    file::File,
    geometry::FURTHEST,
    lights::light,
    materials::{Materials, Pictures},
    names,
    surfaces::{Batch, MOST_MORPHS, batches, blend_shapes},
};
use crate::math::{Quat, is_finite};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        Scene,
        animation::{AnimationContainer, AnimationPlayer, AnimationPlayerBuilder},
        base::{BaseBuilder, Property, PropertyValue},
        graph::Graph,
        mesh::{Mesh, MeshBuilder, surface::Surface},
        node::Node,
        pivot::PivotBuilder,
        transform::{Transform, TransformBuilder},
    },
};
use serde_json::Value;

/// The property in which a bone of a VRM file has the name of the part that it plays, such as `leftHand`.
pub const HUMANOID_PART: &str = "HumanoidPart";
/// The property of a model's root that tells of something in its file that is left out.
const OMISSION: &str = "Left out";
const BIND_PROXY: &str = "BindProxy";
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// A scene under construction.
struct Builder<'a> {
    file: &'a File,
    graph: &'a mut Graph,
    /// By the file's index. One that is not in the file's scene becomes none.
    nodes: Vec<Handle<Node>>,
    /// For each skin, the node that each of its joints is bound to.
    bones: Vec<Vec<Handle<Node>>>,
    materials: Materials<'a>,
    /// By mesh, primitive and number of joints.
    batches: FxHashMap<[usize; 3], Vec<Batch>>,
}

/// What a model's root, or that of an instance, lacks of its file. Each is the end of a sentence that begins with the file.
pub fn omissions(root: &Node) -> impl Iterator<Item = &str> {
    root.find_properties_ref(OMISSION).filter_map(|property| match &property.value {
        PropertyValue::String(sentence) => Some(sentence.as_str()),
        _ => None,
    })
}

/// Whether a node only holds another skin's bind matrix for its parent.
pub fn is_bind_proxy(node: &Node) -> bool {
    node.find_first_property_ref(BIND_PROXY).is_some()
}

pub(super) fn build(file: &File, pictures: &Pictures) -> Result<Scene, ModelError> {
    let mut scene = Scene::new();
    let (graph, document) = (&mut scene.graph, &file.document);
    let root = graph.root();
    graph[root].set_name(file.path.file_name().unwrap_or_default().to_string_lossy());
    let (nodes, bones, batches) = Default::default();
    let mut builder = Builder { file, graph, nodes, bones, materials: Materials::new(file, pictures), batches };
    builder.add_nodes()?;
    let player = (document.animations().len() > 0)
        .then(|| AnimationPlayerBuilder::new(BaseBuilder::new().with_name("AnimationPlayer")).build(builder.graph));
    names::qualify(builder.graph);
    builder.drop_other_scenes();
    builder.graph.update_hierarchical_data();
    for node in document.nodes() {
        builder.fill(&node)?;
    }
    builder.mark_humanoid_parts();
    if let Some(player) = player {
        let mut clips = AnimationContainer::new();
        for animation in document.animations() {
            clips.add(clip(file, &animation, &builder.nodes)?);
        }
        if let Some(player) = builder.graph[player].cast_mut::<AnimationPlayer>() {
            player.set_animations(clips);
        }
    }
    let mut omissions = builder.materials.omissions;
    omissions.extend(document.meshes().filter_map(|mesh| {
        let count = mesh.primitives().next()?.morph_targets().len();
        let name = mesh.name().unwrap_or("a mesh");
        (count > MOST_MORPHS)
            .then(|| format!("has {count} morph targets in {name}; only the first {MOST_MORPHS} are drawn"))
    }));
    omissions.dedup();
    convert_units(file, &mut scene.graph)?;
    let root = scene.graph.root();
    scene.graph[root].properties.extend(omissions.into_iter().map(|sentence| property(OMISSION, sentence)));
    names::number_the_rest(&mut scene.graph);
    scene.graph.update_hierarchical_data();
    Ok(scene)
}

/// The conversion is on a node of its own, since the editor sets the scale of a root. It is above the node with the file's
/// name, which is what an instance in a scene of an earlier release takes for its root, so that keeps the size that it had.
fn convert_units(file: &File, graph: &mut Graph) -> Result<(), ModelError> {
    let Some((rotation, scale)) = file.conversion else { return Ok(()) };
    let conversion = transform(([0.0; 3], rotation, scale), "its root")?;
    let root_name = format!("{} (FBX)", file.path.file_stem().unwrap_or_default().display());
    for base in [
        BaseBuilder::new().with_name("Units and axes").with_local_transform(conversion),
        BaseBuilder::new().with_name(root_name),
    ] {
        graph.change_root_node(PivotBuilder::new(base).build_node());
    }
    Ok(())
}

fn property(name: &str, value: String) -> Property {
    Property { name: name.to_owned(), value: PropertyValue::String(value) }
}

impl Builder<'_> {
    fn add_nodes(&mut self) -> Result<(), ModelError> {
        let document = &self.file.document;
        // For each node: the skin, the joint's place in it and its inverse bind matrix, wherever it is one.
        let mut bindings = vec![Vec::new(); document.nodes().len()];
        for skin in document.skins() {
            let unbinds = skin
                .inverse_bind_matrices()
                .map_or(Ok(Vec::new()), |list| accessor::numbers::<16>(self.file, &list))?;
            for (place, joint) in skin.joints().enumerate() {
                let unbind =
                    unbinds.get(place).map_or(Matrix4::identity(), |numbers| Matrix4::from_column_slice(numbers));
                bindings[joint.index()].push((skin.index(), place, unbind));
            }
            self.bones.push(vec![Handle::NONE; skin.joints().len()]);
        }
        for (source, bindings) in document.nodes().zip(bindings) {
            let name = source.name().unwrap_or_default();
            let own = bindings.first().map_or(Matrix4::identity(), |binding| binding.2);
            let base = BaseBuilder::new()
                .with_name(name)
                .with_local_transform(transform(source.transform().decomposed(), name)?)
                .with_visibility(
                    source.extension_value("KHR_node_visibility").is_none_or(|shown| shown["visible"] != false),
                )
                .with_inv_bind_pose_transform(own);
            let node = match source.mesh().filter(|_| source.extension_value(INSTANCING).is_none()) {
                Some(mesh) => {
                    MeshBuilder::new(base).with_blend_shapes(blend_shapes(&mesh, source.weights())).build_node()
                }
                None => PivotBuilder::new(base).build_node(),
            };
            let handle = self.graph.add_node(node);
            self.nodes.push(handle);
            // A node holds one bind matrix, so a skin that binds it otherwise gets a proxy below it.
            let mut bound = vec![(own, handle)];
            for (skin, place, unbind) in bindings {
                let known = bound.iter().find(|(other, _)| *other == unbind).map(|(_, bone)| *bone);
                self.bones[skin][place] = known.unwrap_or_else(|| {
                    let base =
                        BaseBuilder::new().with_name(format!("{name}:{skin}")).with_inv_bind_pose_transform(unbind);
                    let proxy = self.hang(PivotBuilder::new(base).build_node(), handle);
                    self.graph[proxy].properties.push(property(BIND_PROXY, String::new()));
                    bound.push((unbind, proxy));
                    proxy
                });
            }
        }
        for parent in document.nodes() {
            parent
                .children()
                .for_each(|child| self.graph.link_nodes(self.nodes[child.index()], self.nodes[parent.index()]));
        }
        Ok(())
    }

    /// Keeps the file's default scene, with any joints that its skins have elsewhere. A file that names no
    /// scene gets its first that is not empty, or else all its nodes.
    fn drop_other_scenes(&mut self) {
        let (document, graph) = (&self.file.document, &mut *self.graph);
        let has_nodes = |scene: &gltf::Scene| scene.nodes().len() > 0;
        let Some(scene) = document.default_scene().filter(has_nodes).or_else(|| document.scenes().find(has_nodes))
        else {
            return;
        };
        let top_of =
            |node: usize| graph.find_up(self.nodes[node], &mut |node| node.parent() == graph.root()).map(|top| top.0);
        let mut kept = vec![false; graph.capacity() as usize];
        scene.nodes().filter_map(|node| top_of(node.index())).for_each(|top| kept[top.index() as usize] = true);
        let is_kept = |node: &gltf::Node| top_of(node.index()).is_some_and(|top| kept[top.index() as usize]);
        let joints: Vec<_> =
            document.nodes().filter(is_kept).filter_map(|node| node.skin()).flat_map(|skin| skin.joints()).collect();
        joints.iter().filter_map(|joint| top_of(joint.index())).for_each(|top| kept[top.index() as usize] = true);
        let is_dropped = |node: &&Handle<Node>| graph[**node].parent() == graph.root() && !kept[node.index() as usize];
        for top in self.nodes.iter().filter(is_dropped).copied().collect::<Vec<_>>() {
            graph.remove_node(top);
        }
        self.nodes.iter_mut().filter(|node| !graph.is_valid_handle(**node)).for_each(|node| *node = Handle::NONE);
    }

    /// Gives a node its mesh and its light.
    fn fill(&mut self, source: &gltf::Node) -> Result<(), ModelError> {
        let handle = self.nodes[source.index()];
        let Ok(node) = self.graph.try_get_node(handle) else { return Ok(()) };
        let (name, world) = (node.name_owned(), node.global_transform());
        if let Some(lamp) = source.light() {
            self.hang(light(&lamp, self.file.format, format!("{name} light")), handle);
        }
        let Some(mesh) = source.mesh() else { return Ok(()) };
        let targets = match source.extension_value(INSTANCING) {
            None => vec![(handle, world)],
            Some(instancing) => {
                let copies =
                    self.instances(&instancing["attributes"], &name)?.into_iter().enumerate().map(|(index, local)| {
                        let world = world * local.matrix();
                        let base = BaseBuilder::new().with_name(format!("{name} {index}")).with_local_transform(local);
                        let copy = MeshBuilder::new(base).with_blend_shapes(blend_shapes(&mesh, source.weights()));
                        (self.hang(copy.build_node(), handle), world)
                    });
                copies.collect()
            }
        };
        for (target, world) in targets {
            let surfaces = self.surfaces(&mesh, source.skin(), world.determinant() < 0.0)?;
            if let Some(node) = self.graph[target].cast_mut::<Mesh>() {
                node.set_surfaces(surfaces);
                // Only this makes it work out its bounds again.
                node.surfaces_mut();
            }
        }
        Ok(())
    }

    fn surfaces(
        &mut self,
        mesh: &gltf::Mesh,
        skin: Option<gltf::Skin>,
        is_mirrored: bool,
    ) -> Result<Vec<Surface>, ModelError> {
        let bones = skin.map_or(&[][..], |skin| &self.bones[skin.index()]);
        let mut surfaces = Vec::new();
        for primitive in mesh.primitives() {
            let key = [mesh.index(), primitive.index(), bones.len()];
            if !self.batches.contains_key(&key) {
                self.batches.insert(key, batches(self.file, mesh, &primitive, bones.len())?);
            }
            for batch in &self.batches[&key] {
                let mut surface = Surface::new(batch.data.clone());
                surface.set_material(self.materials.get(&primitive.material(), is_mirrored));
                surface.bones.set_value_and_mark_modified(batch.joints.iter().map(|&joint| bones[joint]).collect());
                surfaces.push(surface);
            }
        }
        Ok(surfaces)
    }

    fn instances(&self, attributes: &Value, name: &str) -> Result<Vec<Transform>, ModelError> {
        let list = |attribute: &str| {
            let values =
                attributes[attribute].as_u64().and_then(|index| self.file.document.accessors().nth(index as usize));
            values.map_or(Ok(Vec::new()), |values| accessor::numbers::<4>(self.file, &values))
        };
        let (positions, rotations, scales) = (list("TRANSLATION")?, list("ROTATION")?, list("SCALE")?);
        let copies = (0..positions.len().max(rotations.len()).max(scales.len())).map(|index| {
            let three = |list: &[[f32; 4]], or: f32| list.get(index).map_or([or; 3], |&[x, y, z, _]| [x, y, z]);
            let rotation = rotations.get(index).copied().unwrap_or([0.0, 0.0, 0.0, 1.0]);
            transform((three(&positions, 0.0), rotation, three(&scales, 1.0)), name)
        });
        copies.collect()
    }

    fn mark_humanoid_parts(&mut self) {
        let bones_of =
            |extension| self.file.document.extension_value(extension).map(|vrm| &vrm["humanoid"]["humanBones"]);
        let current = bones_of("VRMC_vrm").and_then(Value::as_object).into_iter().flatten();
        let early = bones_of("VRM").and_then(Value::as_array).into_iter().flatten();
        let early = early.filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
        for (part, bone) in current.map(|(part, bone)| (part.as_str(), bone)).chain(early) {
            let node = bone["node"].as_u64().and_then(|index| self.nodes.get(index as usize));
            if let Some(node) = node.and_then(|&node| self.graph.try_get_node_mut(node).ok()) {
                node.properties.push(property(HUMANOID_PART, part.to_owned()));
            }
        }
    }

    fn hang(&mut self, node: Node, parent: Handle<Node>) -> Handle<Node> {
        let handle = self.graph.add_node(node);
        self.graph.link_nodes(handle, parent);
        handle
    }
}

fn transform((position, rotation, scale): ([f32; 3], [f32; 4], [f32; 3]), name: &str) -> Result<Transform, ModelError> {
    if !position.iter().chain(&scale).all(|value| value.abs() < FURTHEST) {
        return Err(ModelError::damaged(format!("{name} has an impossible position or scale")));
    }
    // A matrix that flattens its node has no rotation to give.
    let rotation =
        Quat::try_new(rotation.into(), 1e-6).filter(|rotation| is_finite(rotation.imag())).unwrap_or_default();
    let builder = TransformBuilder::new().with_local_position(position.into()).with_local_scale(scale.into());
    Ok(builder.with_local_rotation(rotation).build())
}
