//! Exported presets, layers and layouts as assets. When a reload fails, Bevy logs why and keeps the last good one.

use bevy_app::App;
use bevy_asset::{Asset, AssetApp, AssetLoader, Handle, LoadContext, io::Reader};
use bevy_ecs::{error::BevyError, resource::Resource};
use bevy_reflect::TypePath;
use lookout_runtime::{Layer, Layout, LoadError, Preset};

use crate::LayoutAsset;

/// A `.preset.ron` or `.preset.json` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct PresetAsset {
    preset: Preset,
    /// Worked out once, because every guard is compared with it every frame.
    pub(crate) revision: u64,
}

impl PresetAsset {
    /// The preset itself.
    pub fn preset(&self) -> &Preset {
        &self.preset
    }
}

impl From<Preset> for PresetAsset {
    fn from(preset: Preset) -> Self {
        Self { revision: preset.revision(), preset }
    }
}

/// A `.layer.ron` or `.layer.json` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LayerAsset(pub Layer);

/// The layers over every guard's preset, in order. Each counts from when it has loaded.
#[derive(Resource, Clone, Debug, Default)]
pub struct Layers(pub Vec<Handle<LayerAsset>>);

#[derive(TypePath)]
struct Loader<A: Asset> {
    endings: [&'static str; 2],
    read: fn(&str, &[u8]) -> Result<A, LoadError>,
}

impl<A: Asset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<A, Self::Error> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok((self.read)(&context.path().path().to_string_lossy(), &bytes)?)
    }

    fn extensions(&self) -> &[&str] {
        &self.endings
    }
}

pub(crate) fn register(app: &mut App) {
    app.init_asset::<PresetAsset>()
        .init_asset::<LayerAsset>()
        .init_asset::<LayoutAsset>()
        .init_resource::<Layers>()
        .register_asset_loader(Loader {
            endings: ["layout.ron", "layout.json"],
            read: |file, bytes| Layout::from_bytes(file, bytes).map(LayoutAsset),
        })
        .register_asset_loader(Loader {
            endings: ["preset.ron", "preset.json"],
            read: |file, bytes| Preset::from_bytes(file, bytes).map(PresetAsset::from),
        })
        .register_asset_loader(Loader {
            endings: ["layer.ron", "layer.json"],
            read: |file, bytes| Layer::from_bytes(file, bytes).map(LayerAsset),
        });
}
