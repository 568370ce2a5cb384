using System;

namespace Lookout
{
    /// <summary>
    /// Answers the guards' questions about the level. Only sight lines are required; the defaults describe
    /// a lit level with floor everywhere, and the first use of each gives a notice.
    /// It is called from C#, never from native code.
    /// </summary>
    public abstract class Host
    {
        // One host may serve worlds on several threads.
        [ThreadStatic]
        static bool usedDefault;

        /// <summary>Only the level counts, never a character.</summary>
        public abstract bool LineIsClear(Vec3 from, Vec3 to);

        /// <summary>For the close sense: only solid things count, and smoke does not.</summary>
        public virtual bool CloseLineIsClear(Vec3 from, Vec3 to) => LineIsClear(from, to);

        /// <summary>From 0 to 1, for a target with <see cref="Traits.AnswersVisibility"/>.</summary>
        public virtual float Visibility(Guard guard, Target target) => Assume(1f);

        /// <summary>From 0 to 1.</summary>
        public virtual float Light(Vec3 at) => Assume(1f);

        public virtual int WallsBetween(Vec3 from, Vec3 to) => Assume(LineIsClear(from, to) ? 0 : 1);

        /// <summary>How far sound travels round walls, or null if there is no way within the limit.</summary>
        public virtual float? SoundPath(Vec3 from, Vec3 to, float limit)
        {
            float x = to.X - from.X, y = to.Y - from.Y, z = to.Z - from.Z;
            return Assume((float)Math.Sqrt(x * x + y * y + z * z));
        }

        /// <summary>Where in the circle one can stand, coming on foot, or null if nowhere.</summary>
        public virtual Vec3? Floor(Vec3 from, Vec3 near, float within) => Assume(near);

        /// <summary>How long the shortest way on foot is: infinity if there is none within the limit, or null if unknown.</summary>
        public virtual float? Walk(Vec3 from, Vec3 to, float limit) => null;

        internal void Answer(World world, int index)
        {
            Query query = world.GetQuery(index);
            usedDefault = false;
            switch (query.Kind)
            {
                case QueryKind.Line:
                    world.AnswerClear(index, LineIsClear(query.From, query.To));
                    break;
                case QueryKind.CloseLine:
                    world.AnswerClear(index, CloseLineIsClear(query.From, query.To));
                    break;
                case QueryKind.Visibility:
                    world.AnswerAmount(index, Visibility(world.Guard(query.GuardId), world.Target(query.TargetId)));
                    break;
                case QueryKind.Light:
                    world.AnswerAmount(index, Light(query.To));
                    break;
                case QueryKind.Walls:
                    world.AnswerAmount(index, WallsBetween(query.From, query.To));
                    break;
                case QueryKind.SoundPath:
                    world.AnswerAmount(index, SoundPath(query.From, query.To, query.Length));
                    break;
                case QueryKind.Floor:
                    world.AnswerPlace(index, Floor(query.From, query.To, query.Length));
                    break;
                case QueryKind.Walk:
                    float? walk = Walk(query.From, query.To, query.Length);
                    if (walk != null) world.AnswerAmount(index, walk <= query.Length ? walk : null);
                    break;
            }
            if (usedDefault)
                world.Assumed(index);
        }

        static T Assume<T>(T answer)
        {
            usedDefault = true;
            return answer;
        }
    }
}
