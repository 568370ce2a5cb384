shader_type spatial;
// Courses of stone, laid out in world space so that a wall of any size needs no texture.

uniform vec3 colour : source_color;
uniform vec2 size = vec2(1.0, 0.5);

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = abs(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	vec2 at = (facing.y > 0.7 ? place.xz : facing.x > 0.7 ? place.zy : place.xy) / size;
	at.x += 0.5 * mod(floor(at.y), 2.0);
	float shade = fract(sin(dot(floor(at), vec2(12.99, 78.23))) * 437.58);
	vec2 edge = (0.5 - abs(fract(at) - 0.5)) * size;
	ALBEDO = colour * (0.86 + 0.24 * shade) * mix(0.7, 1.0, smoothstep(0.0, 0.04, min(edge.x, edge.y)));
	ROUGHNESS = 0.95;
}
