using System;
using System.Collections.Generic;
using static Lookout.Native;

namespace Lookout
{
    /// <summary>Finds paths and moves feet for the guards that have a body. It is called from C#, never from native code.</summary>
    public abstract class Pathfinder
    {
        /// <summary>The direction in which the path to a place leads, best toward the point 0.6 m along it. Null at its end.</summary>
        public abstract Vec3? Course(Guard guard, Vec3 place);

        /// <summary>Faces the guard as steered and moves it along its path, also at a speed of 0. Says where its feet then are.</summary>
        public abstract PathStatus Move(Guard guard, Steering steering, double seconds, out Vec3 feet);
    }

    public partial struct PatrolPoint
    {
        /// <summary>Without a forward, the guard waits facing the way that it came in.</summary>
        public PatrolPoint(Vec3 position, float wait = 0, Vec3? forward = null)
        {
            Position = position;
            Wait = wait;
            Forward = forward.GetValueOrDefault();
        }
    }

    /// <summary>A footstep that the world has made, for the game to play. Its kind is "walk" or "run".</summary>
    public struct Footstep
    {
        public Target Target;
        public string Kind;
        public Vec3 Place;
    }

    public partial struct Guard
    {
        /// <summary>Gives it the preview's body, or another patrol. With no points it keeps to its post.</summary>
        public void SetBody(params PatrolPoint[] patrol) => SetBody(patrol, looped: true);

        /// <summary>Unless the patrol is looped, it turns round at each end.</summary>
        public void SetBody(PatrolPoint[] patrol, bool looped)
        {
            Check(lookout_guard_set_body(world, Id, patrol, Size(patrol), looped));
            world.Roster.MembersChanged();
        }

        /// <summary>The game then carries out its intent.</summary>
        public void RemoveBody()
        {
            Check(lookout_guard_remove_body(world, Id));
            world.Roster.MembersChanged();
        }

        /// <summary>Where its body is going.</summary>
        public Destination Destination => world.Views.Destinations.Of(Id);

        /// <summary>Turns its body for a frame. <see cref="World.MoveGuards"/> steers them all in one native call.</summary>
        public Steering Steer(double seconds, Vec3? course)
        {
            Check(Imports.lookout_guard_steer(world.Flushed(), Id, seconds, course.GetValueOrDefault(), out Steering steering));
            world.Roster.GuardChanged(Id);
            return steering;
        }

        /// <summary>Where its feet are after the frame that it steered for, also if it stood still.</summary>
        public void Walked(Vec3 feet, PathStatus status)
        {
            world.Updates.OfBody(new RawUpdate { Change = Change.GuardWalked, Id = Id, Place = feet, Choice = (uint)status });
            world.Roster.GuardChanged(Id);
        }
    }

    public sealed partial class World
    {
        static readonly Lister<RawFootstep> ListFootsteps = Imports.lookout_step_footsteps;

        readonly List<Footstep> footsteps = new List<Footstep>();
        RawFootstep[] rawFootsteps = new RawFootstep[16];
        Vec3[] courses = Array.Empty<Vec3>();
        Steering[] steerings = Array.Empty<Steering>();

        /// <summary>Steers and moves every guard that has a body. Call it before each step.</summary>
        public void MoveGuards(double seconds, Pathfinder pathfinder)
        {
            ulong[] bodies = Roster.Bodies();
            Reserve(ref courses, bodies.Length);
            for (int i = 0; i < bodies.Length; i++)
            {
                Destination destination = Guard(bodies[i]).Destination;
                Vec3? course = destination.IsGoing ? pathfinder.Course(Guard(bodies[i]), destination.Place) : null;
                courses[i] = course.GetValueOrDefault();
            }
            Check(Imports.lookout_guards_steer(Flushed(), bodies, courses, Size(bodies), seconds, Reserve(ref steerings, bodies.Length)));
            for (int i = 0; i < bodies.Length; i++)
            {
                // A move may set off a trap, and the game remove a guard.
                if (!Roster.HasBody(bodies[i]))
                    continue;
                PathStatus status = pathfinder.Move(Guard(bodies[i]), steerings[i], seconds, out Vec3 feet);
                if (Roster.HasBody(bodies[i]))
                    Guard(bodies[i]).Walked(feet, status);
            }
        }

        /// <summary>The footsteps of the latest step. The list is reused by the next call.</summary>
        public List<Footstep> Footsteps()
        {
            int count = ListInto(Flushed(), ListFootsteps, ref rawFootsteps);
            footsteps.Clear();
            for (int i = 0; i < count; i++)
            {
                RawFootstep raw = rawFootsteps[i];
                footsteps.Add(new Footstep { Target = Target(raw.TargetId), Kind = Name(raw.kind), Place = raw.Place });
            }
            return footsteps;
        }
    }
}
