@tool
@icon("../icons/layer.svg")
class_name LookoutLayer
extends LookoutFile
## Changes that go over any preset, such as a difficulty: a [code]NAME.layer.ron[/code] that Lookout exported.
