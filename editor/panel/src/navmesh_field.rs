//! The Inspector's editor for the private field of the stock navmesh node, which it would call missing.

use crate::widgets;
use fyrox::{core::reflect::prelude::*, scene::navmesh::NavigationalMesh};
use fyrox_ui::{
    inspector::{
        InspectorError, PropertyChanged,
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
            PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
        },
    },
    message::UiMessage,
};
use std::any::TypeId;

#[derive(Debug)]
struct NavmeshField(TypeId);

/// The field's type cannot be named, so it is found by asking a node.
pub fn register(editors: &PropertyEditorDefinitionContainer) {
    NavigationalMesh::default().fields_ref(&mut |fields| {
        for field in fields.iter().filter(|field| field.metadata.name == "navmesh") {
            editors.insert(NavmeshField(field.value.field_value_as_any_ref().type_id()));
        }
    });
}

impl PropertyEditorDefinition for NavmeshField {
    fn value_type_id(&self) -> TypeId {
        self.0
    }

    fn create_instance(&self, context: PropertyEditorBuildContext) -> Result<PropertyEditorInstance, InspectorError> {
        Ok(PropertyEditorInstance::simple(widgets::paragraph(context.build_context, "Shown in the view")))
    }

    fn create_message(&self, _: PropertyEditorMessageContext) -> Result<Option<UiMessage>, InspectorError> {
        Ok(None)
    }

    fn translate_message(&self, _: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        None
    }
}
