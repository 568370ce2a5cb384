using System;
using System.Collections.Generic;
using static Lookout.Native;

namespace Lookout
{
    // The two halves of a step. Queries, answers and events each cross in one call, through arrays that are reused.
    public sealed partial class World
    {
        readonly List<GuardEvent> events = new List<GuardEvent>();
        readonly HashSet<uint> assumed = new HashSet<uint>();
        Query[] queries = Array.Empty<Query>();
        RawAnswer[] answers = Array.Empty<RawAnswer>();
        RawEvent[] rawEvents = Array.Empty<RawEvent>();
        RawStateKeys[] eventKeys = Array.Empty<RawStateKeys>();
        ulong[] eventPlaces = Array.Empty<ulong>();

        internal long Steps { get; private set; }

        /// <summary>How many queries the step that has begun has. A save keeps them.</summary>
        public int QueryCount { get; private set; }

        /// <summary>Advances time, asking the host each question. The list is reused by the next step.</summary>
        public List<GuardEvent> Step(double seconds, Host host)
        {
            int count = BeginStep(seconds);
            for (int i = 0; i < count; i++)
                host.Answer(this, i);
            return FinishStep();
        }

        /// <summary>Advances time and counts the queries, to answer in a batch or a frame later.</summary>
        public int BeginStep(double seconds)
        {
            Check(lookout_step_begin(this, seconds, out UIntPtr count));
            ReadQueries(count);
            return QueryCount;
        }

        public Query GetQuery(int index) => queries[Checked(index)];

        public void AnswerClear(int index, bool clear) =>
            answers[Checked(index)] = new RawAnswer { Reply = clear ? Reply.Clear : Reply.Blocked };

        /// <summary>A share, a count or a length. Null means that there is no way.</summary>
        public void AnswerAmount(int index, float? amount) => answers[Checked(index)] =
            new RawAnswer { Reply = amount.HasValue ? Reply.Amount : Reply.Nowhere, Amount = amount.GetValueOrDefault() };

        /// <summary>A place to stand. Null means that there is none.</summary>
        public void AnswerPlace(int index, Vec3? place) => answers[Checked(index)] =
            new RawAnswer { Reply = place.HasValue ? Reply.Place : Reply.Nowhere, Place = place.GetValueOrDefault() };

        /// <summary>Says what happened. A query without an answer is no news. The list is reused by the next step.</summary>
        public List<GuardEvent> FinishStep()
        {
            if (QueryCount > 0)
                Check(lookout_step_answers(this, answers, Index(QueryCount)));
            Check(lookout_step_finish(this, out UIntPtr count));
            QueryCount = 0;
            Steps++;
            events.Clear();
            if (count != UIntPtr.Zero)
                ReadEvents(count);
            return events;
        }

        /// <summary>A host's default has answered this query, which the game is told once for each kind.</summary>
        internal void Assumed(int index)
        {
            if (assumed.Add((uint)GetQuery(index).Kind))
                Check(lookout_answer_assumed(this, Index(index)));
        }

        int Checked(int index) => index >= 0 && index < QueryCount
            ? index
            : throw new LookoutException(Status.BadArgument, $"there is no item {index} in a list of {QueryCount}");

        void ReadQueries(UIntPtr count)
        {
            QueryCount = (int)count;
            Array.Clear(Reserve(ref answers, QueryCount), 0, QueryCount);
            if (QueryCount > 0)
                Check(lookout_step_queries(this, count, Reserve(ref queries, QueryCount)));
        }

        void ReadEvents(UIntPtr count)
        {
            Check(lookout_step_events(this, count, Reserve(ref rawEvents, (int)count)));
            Check(lookout_step_events_state_keys(this, count, Reserve(ref eventKeys, (int)count)));
            Check(lookout_step_events_place(this, count, Reserve(ref eventPlaces, (int)count)));
            for (int i = 0; i < (int)count; i++)
            {
                RawEvent raw = rawEvents[i];
                events.Add(new GuardEvent
                {
                    Kind = raw.Kind,
                    Guard = Guard(raw.GuardId),
                    Target = TargetOrNull(raw.TargetId),
                    Ally = raw.AllyId == 0 ? (Guard?)null : Guard(raw.AllyId),
                    Name = Name(raw.name),
                    Text = Name(raw.text),
                    FromKey = Name(eventKeys[i].from),
                    ToKey = Name(eventKeys[i].to),
                    Cause = raw.Cause,
                    From = raw.From,
                    To = raw.To,
                    Place = raw.Place,
                    PlaceId = eventPlaces[i],
                    Value = raw.Value,
                });
            }
        }
    }
}
