// What every call into the native library needs. The functions themselves are in Generated.cs.

using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Lookout
{
    static partial class Imports
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "lookout_ffi";
#endif
    }

    static partial class Native
    {
        const int MostTexts = 4096;

        [ThreadStatic, AllowNull]
        static Dictionary<string, byte[]> texts;

        /// <summary>Fills as much of a list as fits, and counts it all.</summary>
        public delegate Status Lister<T>(World world, T[] results, UIntPtr capacity, out UIntPtr count);

#if LOOKOUT_COUNT_CALLS
        public static long Calls;
#endif

        public static void Check(Status status)
        {
#if LOOKOUT_COUNT_CALLS
            Calls++;
#endif
            if (status == Status.Ok)
                return;
            IntPtr message = lookout_last_error();
            throw new LookoutException(status, Text(message));
        }

        public static UIntPtr Size([AllowNull] Array array) => Index(array?.Length ?? 0);

        /// <summary>A negative index becomes one that is past the end.</summary>
        public static UIntPtr Index(int index) => new UIntPtr(unchecked((uint)index));

        public static T[] Listed<T>(World world, Lister<T> list)
        {
            T[] results = Array.Empty<T>();
            ListInto(world, list, ref results);
            return results;
        }

        /// <summary>Lists into a reused array, or into one of the right length if that is too short, and gives the count.</summary>
        public static int ListInto<T>(World world, Lister<T> list, ref T[] results)
        {
            Check(list(world, results, Size(results), out UIntPtr count));
            if ((int)count > results.Length)
                Check(list(world, results = new T[(int)count], count, out count));
            return (int)count;
        }

        /// <summary>Makes a reused array at least this long, and need not keep what it held.</summary>
        public static T[] Reserve<T>(ref T[] array, int count) =>
            array.Length >= count ? array : array = new T[count * 2];

        /// <summary>The marshaller's own strings are not UTF-8 on every platform. Names recur, so they are kept.</summary>
        [return: MaybeNull]
        public static byte[] Utf8([AllowNull] string text)
        {
            if (text == null)
                return null;
            if (texts == null || texts.Count >= MostTexts)
                texts = new Dictionary<string, byte[]>();
            if (!texts.TryGetValue(text, out var bytes))
                texts[text] = bytes = Encoding.UTF8.GetBytes(text + "\0");
            return bytes;
        }

        public static string Text(IntPtr pointer)
        {
            int length = 0;
            while (Marshal.ReadByte(pointer, length) != 0)
                length++;
            var bytes = new byte[length];
            Marshal.Copy(pointer, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
