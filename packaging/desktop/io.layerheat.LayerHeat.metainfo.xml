<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.layerheat.LayerHeat</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>LayerHeat</name>
  <summary>Count, draw and time the layers of a neural network</summary>
  <description>
    <p>
      LayerHeat opens ONNX, TorchScript and .pt2 models, language models' folders, and profilers' traces.
      It counts parameters, FLOPs and activations per node, measures or predicts each layer's latency,
      and paints any of them on the graph as a heatmap. Two models can be compared side by side.
    </p>
  </description>
  <launchable type="desktop-id">io.layerheat.LayerHeat.desktop</launchable>
  <provides>
    <binary>layerheat</binary>
    <mediatype>application/x-onnx</mediatype>
    <mediatype>application/x-pytorch-model</mediatype>
    <mediatype>application/x-layerheat</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
