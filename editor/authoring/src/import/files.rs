//! Imports into a project: copies of the designer's files, and a prefab that uses them.

use super::{ImportError, Role, dress, dress::MOTION_ROOT, parts};
use crate::project::{Project, prefab_path, self_contained, write_asset, write_scene};
use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    material::{Material, MaterialResource, MaterialResourceExtension},
    resource::texture::Texture,
    scene::{Scene, graph::Graph, node::Node},
};
use std::{
    fs,
    path::{Path, PathBuf},
};
use traceur::Animator;

const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

#[derive(Clone, Debug)]
pub struct Request {
    pub model: PathBuf,
    /// Files of clips, and perhaps one picture to be the skin.
    pub extras: Vec<PathBuf>,
    /// The prefab's name; by default the model file's.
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
}

fn folder_of(name: &str) -> PathBuf {
    Path::new("data/characters").join(name)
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
pub fn import(root: &Path, request: &Request) -> Result<Imported, ImportError> {
    let model = std::path::absolute(&request.model).map_err(|error| ImportError::unusable(&request.model, error))?;
    let project = Project::open(root)?;
    let name = choose_name(&project, root, &model, request)?;
    let extras: Vec<_> = request.extras.iter().map(|file| std::path::absolute(file).unwrap_or_default()).collect();
    let (skins, clips): (Vec<_>, Vec<_>) = extras.into_iter().partition(|file| is_image(file));
    let (prefab, folder) = (prefab_path(&name), folder_of(&name));

    // A rehearsal on the designer's own files, so that a refusal names them and nothing is written.
    let (mut scene, chosen) = starting_point(&project, root, &prefab, &model, request)?;
    let body = scene.graph.root();
    dress(&project, &mut scene, body, &model, &clips, &chosen)?;
    if !project.model(&model)?.data_ref().get_scene().graph.linear_iter().any(Node::is_mesh) {
        return Err(ImportError::unusable(
            &model,
            "it has bones but no mesh; name the model first, and its clips after it",
        ));
    }
    for skin in &skins {
        project.resource::<Texture>(skin)?;
    }

    let model = copy_in(root, &model, &folder)?;
    for (files, kind) in [(&clips, "clips"), (&skins, "skin")] {
        files.iter().try_for_each(|file| copy_in(root, file, &folder.join(kind)).map(drop))?;
    }
    let in_project = |kind: &str| {
        files_in(&root.join(&folder).join(kind))
            .into_iter()
            .map(|file| folder.join(kind).join(file.file_name().unwrap_or_default()))
            .collect::<Vec<_>>()
    };
    let clip_files: Vec<_> =
        in_project("clips").into_iter().filter(|file| !is_image(file)).chain([model.clone()]).collect();

    let project = Project::open(root)?;
    let (mut scene, chosen) = starting_point(&project, root, &prefab, &model, request)?;
    let is_new = scene.graph.find_by_name_from_root(MOTION_ROOT).is_none();
    let clips = dress(&project, &mut scene, body, &model, &clip_files, &chosen)?;
    if let Some(skin) =
        in_project("skin").iter().max_by_key(|file| skins.iter().any(|given| given.file_name() == file.file_name()))
    {
        paint(&project, &mut scene, skin)?;
    }
    if is_new {
        scene.graph[body].set_name(&name);
    }
    if let Some(animator) = scene.graph[body].try_get_script_mut::<Animator>() {
        fill_slots(animator, &request.extras, &clips);
    }
    write_scene(root, &prefab, &mut scene)?;
    Ok(Imported { prefab, clips })
}

/// A model that is imported in a second role gets a second prefab.
fn choose_name(project: &Project, root: &Path, model: &Path, request: &Request) -> Result<String, ImportError> {
    let name =
        request.name.clone().unwrap_or_else(|| model.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
    if name.is_empty()
        || name.starts_with('.')
        || !name.chars().all(|letter| letter.is_alphanumeric() || " _-.".contains(letter))
    {
        let cause = format!("{name:?} is no name for a prefab; give one of letters and digits with --name");
        return Err(ImportError::unusable(model, cause));
    }
    let prefab = prefab_path(&name);
    let Some(role) = request.role.filter(|_| root.join(&prefab).exists()) else { return Ok(name) };
    let graph = project.scene(&prefab)?.graph;
    match Role::of(&graph[graph.root()]) {
        present if present == role => Ok(name),
        _ if request.name.is_none() => Ok(format!("{name}_{}", role.name())),
        present => {
            let cause = format!("it is a {}, not a {}; choose another name with --name", present.name(), role.name());
            Err(ImportError::unusable(&prefab, cause))
        }
    }
}

/// The scene to dress, and the parts whose bones the designer has named.
fn starting_point(
    project: &Project,
    root: &Path,
    prefab: &Path,
    model: &Path,
    request: &Request,
) -> Result<(Scene, Vec<(usize, String)>), ImportError> {
    let (exists, mut chosen) = (root.join(prefab).exists(), Vec::new());
    let template = prefab_path(&request.role.unwrap_or(Role::Player).name());
    let scene = project.whole_scene(if exists { prefab } else { &template })?;
    if exists {
        let imported = scene
            .graph
            .find_by_name_from_root(MOTION_ROOT)
            .and(scene.graph[scene.graph.root()].try_get_script::<Animator>());
        let mut animator = imported
            .ok_or_else(|| {
                ImportError::unusable(prefab, "it is not an imported character; choose another name with --name")
            })?
            .clone();
        // A new version of the model may have lost a bone, which is then looked for afresh.
        let model = project.model(model)?;
        let is_there = |name: &str| model.data_ref().get_scene().graph.find_by_name_from_root(name).is_some();
        let names = parts::settings(&mut animator.bones).map(|name| (**name).clone());
        chosen.extend(names.into_iter().enumerate().filter(|(_, name)| !name.is_empty() && is_there(name)));
    }
    for (part, bone) in &request.bones {
        let known = || (0..parts::COUNT).map(parts::name).collect::<Vec<_>>();
        let index = known().iter().position(|name| name == part);
        let unknown = || {
            ImportError::unusable(model, format!("{part:?} is no part of a body; the parts are {}", known().join(", ")))
        };
        chosen.push((index.ok_or_else(unknown)?, bone.clone()));
    }
    Ok((scene, chosen))
}

/// Copies a file, with the pictures that an FBX file names, and returns the copy's path from the root.
fn copy_in(root: &Path, file: &Path, folder: &Path) -> Result<PathBuf, ImportError> {
    let read = |file: &Path| fs::read(file).map_err(|error| ImportError::unusable(file, error));
    let (copy, mut bytes) = (folder.join(file.file_name().unwrap_or_default()), read(file)?);
    if fs::canonicalize(root.join(&copy)).is_ok_and(|copy| fs::canonicalize(file).is_ok_and(|file| file == copy)) {
        return Ok(copy);
    }
    if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("fbx")) {
        for picture in files_in(&file.with_file_name("")).into_iter().filter(|other| is_image(other)) {
            let name = picture.file_name().unwrap_or_default();
            if bytes.windows(name.len()).any(|window| window == name.as_encoded_bytes()) {
                write_asset(root, &folder.join(name), &read(&picture)?)?;
            }
        }
    } else if !is_image(file) {
        let companions;
        (bytes, companions) = self_contained(&bytes).map_err(|cause| ImportError::unusable(file, cause))?;
        for (from, to) in companions {
            write_asset(root, &folder.join("parts").join(to), &read(&file.with_file_name("").join(from))?)?;
        }
    }
    write_asset(root, &copy, &bytes)?;
    Ok(copy)
}

/// The files of a folder that are not the engine's own, by name.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_source =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end != "meta" && end != "options");
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_source).collect();
    files.sort();
    files
}

fn is_image(file: &Path) -> bool {
    file.extension().is_some_and(|end| IMAGES.iter().any(|image| end.eq_ignore_ascii_case(image)))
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

/// A file that is named after a slot, such as `run.fbx`, fills that slot.
fn fill_slots(animator: &mut Animator, files: &[PathBuf], clips: &[String]) {
    let slots = &mut *animator.clips;
    let slots = [
        ("idle", &mut slots.idle),
        ("walk", &mut slots.walk),
        ("jog", &mut slots.jog),
        ("run", &mut slots.run),
        ("jump", &mut slots.jump),
        ("fall", &mut slots.fall),
        ("land", &mut slots.land),
        ("flinch", &mut slots.flinch),
        ("death", &mut slots.death),
    ];
    for (name, slot) in slots.into_iter().filter(|(name, _)| {
        files.iter().any(|file| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
    }) {
        if let Some(clip) = clips.iter().find(|clip| clip.trim_start_matches("own ").eq_ignore_ascii_case(name)) {
            slot.set_value_and_mark_modified(clip.clone());
        }
    }
}
