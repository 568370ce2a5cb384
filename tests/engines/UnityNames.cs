// Stands in for what a Unity script has in scope: the vector that the binding converts, and names that clash with its own.

global using UnityEngine;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Pose { }

    public class Label { }
}
