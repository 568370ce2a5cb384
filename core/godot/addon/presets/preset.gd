@tool
@icon("../icons/preset.svg")
class_name LookoutPreset
extends LookoutFile
## A kind of guard: a [code]NAME.preset.ron[/code] that Lookout exported into the project.
