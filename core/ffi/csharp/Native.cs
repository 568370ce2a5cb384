// What every call into the native library needs. The functions themselves are in Generated.cs.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Lookout
{
    static partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "lookout_ffi";
#endif

        public static void Check(Status status)
        {
            if (status == Status.Ok)
                return;
            IntPtr message = lookout_last_error();
            throw new LookoutException(status, Text(message));
        }

        public static UIntPtr Size(Array array) => Index(array?.Length ?? 0);

        /// <summary>A negative index becomes one that is past the end.</summary>
        public static UIntPtr Index(int index) => new UIntPtr(unchecked((uint)index));

        // The marshaller's own strings are not UTF-8 on every platform.
        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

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
