// A shipping library has no link, and a static link fails on any import that it lacks.
#if !LOOKOUT_SHIPPING

using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static Lookout.Native;

namespace Lookout
{
    public sealed partial class World
    {
        /// <summary>Shows the world live, under this name, in every editor that this user has open now or later.</summary>
        public void Link(string name) => Check(lookout_link_start(this, Utf8(name)));

        /// <summary>The same for the one editor at HOST:PORT, which shows its token. The link is not encrypted.</summary>
        public void Link(string name, string address, string token) =>
            Check(lookout_link_start_at(this, Utf8(name), Utf8(address), Utf8(token)));

        /// <summary>Ends the link, and waits up to a second for editors to get the last steps.</summary>
        public void Unlink() => Check(lookout_link_stop(this));

        /// <summary>Whether an editor asks the game to stand still. Ask before each frame, and skip the frame if so.</summary>
        public bool LinkPaused()
        {
            Check(lookout_link_paused(this, out bool paused));
            return paused;
        }

        /// <summary>The next line for the game's log, or null: an editor came, went or was refused, and why.</summary>
        [return: MaybeNull]
        public string NextLinkMessage()
        {
            Check(lookout_link_next_message(this, out IntPtr message));
            var line = Marshal.ReadByte(message) == 0 ? null : Text(message);
            GC.KeepAlive(this);
            return line;
        }
    }
}

#endif
