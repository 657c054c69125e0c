@echo off
rem Starts holdfast on Windows. It has not been run on Windows.
rem JAVA_HOME chooses the Java, and JAVA_OPTS adds JVM options.
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

set "MAJOR=0"
for /f "tokens=3" %%v in ('""%JAVA%" -version 2>&1 | findstr /c:" version ""') do (
  for /f "delims=.-" %%m in ("%%~v") do set /a "MAJOR=%%m"
)
if %MAJOR% lss 17 goto oldJava

rem Java refuses two collectors, so the serial one is chosen only where the user gives no options.
set "OPTIONS=-XX:TieredStopAtLevel=1 -Xlog:disable"
if not defined JAVA_OPTS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS set "OPTIONS=%OPTIONS% -XX:+UseSerialGC -Xmn16m"

rem A Java that cannot start exits 1, which would read as a failed rule.
"%JAVA%" --dry-run %OPTIONS% %JAVA_OPTS% -jar "%~dp0..\lib\holdfast.jar" 1>&2
if errorlevel 1 exit /b 4

"%JAVA%" %OPTIONS% %JAVA_OPTS% -jar "%~dp0..\lib\holdfast.jar" %*
exit /b %errorlevel%

:oldJava
echo holdfast: install Java 17 or later, or set JAVA_HOME 1>&2
exit /b 4
