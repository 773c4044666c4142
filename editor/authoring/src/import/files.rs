//! Imports into a project: copies of the designer's files, and a prefab that uses them.

use super::{
    ImportError, Role,
    attachments::MOTION_ROOT,
    clip_files::ClipFile,
    copies::{Copies, files_in, is_image},
    creature,
    extras::{absolute, extras_of},
    library,
    naming::{choose_name, claim, folder_of},
    parts, provenance, swap_model,
};
use crate::project::{Drafts, Project, prefab_path, remove_abandoned_drafts};
use fyrox::{
    asset::manager::ResourceManager,
    core::Uuid,
    graph::SceneGraph,
    material::{Material, MaterialResource, MaterialResourceExtension},
    resource::{model::ModelResource, texture::Texture},
    scene::{Scene, graph::Graph, node::Node},
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
};
use traceur::{
    Animator,
    internal::{CharacterConfig, ClipCache, ClipLibrary, OnProgress},
};

#[derive(Clone, Debug)]
pub struct Request {
    pub model: PathBuf,
    /// Files of clips, folders of them, and perhaps one picture to be the skin.
    pub extras: Vec<PathBuf>,
    /// The prefab's name; by default the model file's. Only a name that is given lets another model replace a prefab's.
    pub name: Option<String>,
    /// By default a new prefab is a player, and one that is there stays what it is.
    pub role: Option<Role>,
    /// Parts, each with the bone that plays it.
    pub bones: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Imported {
    /// From the project's root.
    pub prefab: PathBuf,
    /// The clips that came from the designer's files.
    pub clips: Vec<String>,
    /// The file with the tracks of all its clips.
    pub library: PathBuf,
    /// What the designer should know, as sentences: what is missing, was replaced, or cannot be done.
    pub notes: Vec<String>,
}

/// The request that imports a prefab again from the project's own copies, if it was imported.
pub fn sources_of(root: &Path, prefab: &Path, graph: &Graph, resources: &ResourceManager) -> Option<Request> {
    let name = prefab.file_stem()?.to_str()?;
    let worn = graph[*graph.find_by_name_from_root(MOTION_ROOT)?.1.children().first()?].resource()?;
    let model = root.join(folder_of(name)).join(resources.resource_path(&worn)?.file_name()?);
    model.is_file().then(|| Request {
        model,
        extras: Vec::new(),
        name: Some(name.to_owned()),
        role: None,
        bones: Vec::new(),
    })
}

/// Writes the prefab, or gives one that was imported before its new model and keeps all else in it.
/// If it fails, no file has changed.
pub fn import(root: &Path, request: &Request) -> Result<Imported, ImportError> {
    import_with(root, request, &|_| true)
}

/// The same, with progress. It can be cancelled until its files are put in place.
pub fn import_with(root: &Path, request: &Request, progress: OnProgress) -> Result<Imported, ImportError> {
    let reach = |share: f32| progress(share).then_some(()).ok_or(ImportError::Cancelled);
    let model = absolute(&request.model)?;
    // The prefab loads with the model that it has, and the new one with the id that its copy will have.
    let (before, after) = (Project::open(root)?, Project::open(root)?);
    let name = choose_name(&before, &model, request.name.as_deref(), request.role)?;
    let _claim = claim(root, &name)?;
    ["data/characters", "data/prefabs"]
        .into_iter()
        .for_each(|folder| remove_abandoned_drafts(&root.join(folder), usize::MAX));
    let (prefab, folder) = (prefab_path(&name), folder_of(&name));
    let model_copy = folder.join(model.file_name().unwrap_or_default());
    let mut ids = HashMap::from([(model_copy.clone(), after.stand_in(&model, &model_copy))]);
    if !after.model(&model)?.data_ref().get_scene().graph.linear_iter().any(Node::is_mesh) {
        let cause = "it has bones but no mesh; name the model first, and its clips after it";
        return Err(ImportError::unusable(&model, cause));
    }

    reach(0.3)?;
    let mut copies = Copies::new(&after);
    copies.add(&model, &folder)?;
    let has_prefab = root.join(&prefab).exists();
    let is_replacing = has_prefab && !copies.are_in_place();
    if is_replacing && request.name.is_none() {
        return Err(ImportError::NameTaken { name });
    }
    // By the path of each one's copy, the file to read.
    let present = |kind: &str| {
        let files = files_in(&root.join(&folder).join(kind)).into_iter();
        files
            .filter_map(|file| Some(folder.join(kind).join(file.file_name()?)))
            .map(|copy| (copy.clone(), copy))
            .collect()
    };
    let (mut clip_files, skins): (BTreeMap<_, _>, BTreeMap<_, _>) = (present("clips"), present("skin"));
    let (mut skin, extras) = (skins.into_values().next_back(), extras_of(&after, &model, &request.extras)?);
    for file in extras.iter().cloned() {
        if is_image(&file) {
            let copy = copies.add(&file, &folder.join("skin"))?;
            ids.insert(copy.clone(), after.stand_in(&file, &copy));
            skin = Some(file);
        } else {
            after.model(&file)?;
            clip_files.insert(copies.add(&file, &folder.join("clips"))?, file);
        }
    }
    if let Some(file) = copies.replaced().next().filter(|_| !has_prefab) {
        return Err(ImportError::FileTaken(file.to_owned()));
    }

    let mut scene = starting_point(&before, root, &prefab, request)?;
    let clip_files = clip_files.into_iter().filter(|(copy, _)| !is_image(copy));
    let mut clip_files = Vec::from_iter(clip_files.chain([(model_copy.clone(), model.clone())]));
    let key = |copy: &Path| copy.strip_prefix(&folder).unwrap_or(copy).to_string_lossy().replace('\\', "/");
    // The first clip to have a name keeps it, so a new file takes none from those that slots and moves already use.
    let earlier = provenance::clip_files(&scene.graph);
    let is_added = |copy: &Path| has_prefab && !root.join(copy).exists();
    clip_files.sort_by_key(|(copy, _)| {
        (is_added(copy), earlier.iter().position(|own| *own == key(copy)).unwrap_or(usize::MAX))
    });
    let keys = Vec::from_iter(clip_files.iter().map(|(copy, _)| key(copy)));
    let named = |(copy, path): (PathBuf, _)| ClipFile {
        fills_slots: extras.contains(&path),
        name: copy.file_stem().unwrap_or_default().to_string_lossy().into(),
        path,
    };
    let clip_files: Vec<_> = clip_files.into_iter().map(named).collect();

    let body = scene.graph.root();
    let is_new = scene.graph.find_by_name_from_root(MOTION_ROOT).is_none();
    let mut chosen = if is_new { Vec::new() } else { bones_to_keep(&scene.graph[body], &after.model(&model)?) };
    chosen.extend(named_bones(request)?);
    reach(0.5)?;
    let dressed = swap_model(&after, &mut scene, body, &model, &clip_files, &chosen)?;
    reach(0.8)?;
    if let Some(skin) = skin {
        paint(&after, &mut scene, &skin)?;
    }
    if is_new {
        scene.graph[body].set_name(&name);
    }
    let mut notes = Vec::from_iter(is_replacing.then(|| format!("It has replaced the model that {name} had")));
    let replaced = copies.replaced().filter(|&copy| copy != model_copy && !copy.starts_with(folder.join("parts")));
    notes.extend(replaced.map(|copy| format!("It has replaced {}", copy.display())));
    let gone = earlier.iter().filter(|file| file.starts_with("clips/") && !keys.contains(file));
    notes.extend(gone.map(|file| format!("{} is gone, and so are its clips", folder.join(file).display())));
    provenance::remember(&mut scene.graph, keys.into_iter());
    notes.extend(dressed.notes);
    let faults =
        CharacterConfig::read(&scene.graph, body, &mut ClipCache::default()).into_iter().flat_map(|own| own.faults);
    notes.extend(BTreeSet::from_iter(faults.map(|fault| format!("{name}: {fault}"))));

    let mut drafts = Drafts::default();
    for (copy, bytes) in copies.into_files() {
        drafts.add_asset(&root.join(&copy), &bytes, ids.remove(&copy).unwrap_or_else(Uuid::new_v4))?;
    }
    // These were in their places already.
    ids.into_iter().try_for_each(|(file, id)| drafts.add_meta(&root.join(file), id))?;
    // It goes by the model, so that a copy of the prefab keeps its own if this one gets another.
    let library = model_copy.with_added_extension(ClipLibrary::EXTENSION);
    let id = after.id_of(&library);
    let tracks = library::extract(&mut scene.graph, &name, id).map_err(|cause| ImportError::unusable(&model, cause))?;
    drafts.add_asset(&root.join(&library), &tracks, id)?;
    drafts.add_scene(&root.join(&prefab), &mut scene)?;
    reach(1.0)?;
    drafts.commit()?;
    Ok(Imported { prefab, clips: dressed.clips, library, notes })
}

/// The scene whose model is to be swapped.
fn starting_point(project: &Project, root: &Path, prefab: &Path, request: &Request) -> Result<Scene, ImportError> {
    if !root.join(prefab).exists() {
        let role = request.role.unwrap_or(Role::Player);
        let scene =
            project.whole_scene(&prefab_path(&if role == Role::Creature { Role::Wrath } else { role }.name()))?;
        return Ok(if role == Role::Creature { creature::prefab(&scene.graph[scene.graph.root()]) } else { scene });
    }
    let scene = project.require_whole(prefab, project.scene_for_model(prefab)?)?;
    let graph = &scene.graph;
    if graph.find_by_name_from_root(MOTION_ROOT).is_none() || !graph[graph.root()].has_script::<Animator>() {
        return Err(ImportError::unusable(prefab, "it is not an imported character; choose another name with --name"));
    }
    Ok(scene)
}

/// The bones that a prefab names, which the designer may have corrected. A new version of its model may have
/// lost a few, which are looked for afresh. One that has lost most is another rig, whose names mean other things.
fn bones_to_keep(body: &Node, model: &ModelResource) -> Vec<(usize, String)> {
    let (mut animator, model) = (body.try_get_script::<Animator>().cloned().unwrap_or_default(), model.data_ref());
    let names = parts::settings(&mut animator.bones).map(|name| (**name).clone());
    let is_there = |name: &str| {
        model
            .get_scene()
            .graph
            .find_by_name_from_root(name)
            .is_some_and(|(_, node)| node.is_pivot() || !node.children().is_empty())
    };
    let (kept, lost): (Vec<_>, Vec<_>) =
        names.into_iter().enumerate().filter(|(_, name)| !name.is_empty()).partition(|(_, name)| is_there(name));
    if kept.len() > lost.len() { kept } else { Vec::new() }
}

fn named_bones(request: &Request) -> Result<Vec<(usize, String)>, ImportError> {
    let known: Vec<_> = (0..parts::COUNT).map(parts::name).collect();
    let bones = request.bones.iter().map(|(part, bone)| {
        let cause = || format!("{part:?} is no part of a body; the parts are {}", known.join(", "));
        let index = known.iter().position(|name| name == part);
        Ok((index.ok_or_else(|| ImportError::unusable(&request.model, cause()))?, bone.clone()))
    });
    bones.collect()
}

fn paint(project: &Project, scene: &mut Scene, skin: &Path) -> Result<(), ImportError> {
    let mut material = Material::standard();
    material.bind("diffuseTexture", project.resource::<Texture>(skin)?);
    let material = MaterialResource::new(material);
    let is_skin = |node: &&mut Node| {
        node.is_mesh() && node.as_mesh().surfaces().iter().any(|surface| !surface.bones().is_empty())
    };
    for mesh in scene.graph.linear_iter_mut().filter(is_skin) {
        crate::stage::repaint(mesh.as_mesh_mut(), |_| Some(material.clone()));
    }
    Ok(())
}
