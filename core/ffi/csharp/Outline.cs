using static Lookout.Native;

namespace Lookout
{
    public sealed partial class World
    {
        /// <summary>
        /// Adds a wall, a closed door or a block to the outline that <see cref="FinishOutline"/> will set.
        /// The points run along its foot, and a closed one is solid. A height of 0 is full height.
        /// </summary>
        public void AddToOutline(string name, Vec3[] points, bool closed = false, float height = 0) =>
            Check(lookout_outline_add(this, Utf8(name), points, Size(points), closed, height));

        /// <summary>Makes the pieces added since the last call the level's outline, for captures and linked editors.</summary>
        public void FinishOutline() => Check(lookout_outline_finish(this));
    }
}
